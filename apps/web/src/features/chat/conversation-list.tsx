import type { ListedConversation } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import { Hand, SquarePen, SquareTerminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatDay } from '../../format.ts';
import { ButtonLink } from '../../ui/button-link.tsx';
import { SearchInput } from '../../ui/input.tsx';
import { NextPageButton } from '../../ui/next-page-button.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { ConversationActions } from './conversation-actions.tsx';
import { titleOf, useConversations } from './use-conversations.ts';

function Days({ conversations, whenEmpty }: { conversations: ListedConversation[]; whenEmpty: string }): ReactNode {
  if (conversations.length === 0) return <p className="p-2 text-sm text-text-3">{whenEmpty}</p>;
  return [...Map.groupBy(conversations, ({ updatedAt }) => formatDay(updatedAt))].map(([day, items]) => (
    <section key={day}>
      <h2 className="px-2 pt-2 pb-1 text-xs font-medium text-text-3">{day}</h2>
      <ul>
        {items.map((conversation) => (
          <li key={conversation.id} className="group relative">
            <Link
              to="/chat/$id"
              params={{ id: conversation.id }}
              className="flex min-h-8 items-center gap-1.5 rounded-control py-1 pr-8 pl-2 text-text-2 -outline-offset-2 group-hover:bg-surface-hover aria-[current]:bg-surface-hover aria-[current]:font-medium aria-[current]:text-text"
            >
              {conversation.surface === 'terminal' && <SquareTerminal role="img" aria-label="From the terminal" />}
              <span className="min-w-0 flex-1">
                <span className="block truncate">{titleOf(conversation)}</span>
                {conversation.excerpt && (
                  <span className="line-clamp-2 text-sm font-normal text-text-3 wrap-anywhere">
                    {conversation.excerpt}
                  </span>
                )}
              </span>
              {conversation.waiting && (
                <Hand role="img" aria-label="Waits for you" className="text-waiting">
                  <title>Waits for you</title>
                </Hand>
              )}
            </Link>
            <ConversationActions conversation={conversation} />
          </li>
        ))}
      </ul>
    </section>
  ));
}

/** The stored conversations by day, under the button that begins one and the search. */
export function ConversationList(): ReactNode {
  const [search, setSearch] = useState('');
  const text = search.trim() || undefined;
  const conversations = useConversations(text);
  const whenEmpty = text ? 'No conversation has these words.' : 'Your conversations are kept here.';
  return (
    <nav
      aria-label="Conversations"
      className="flex shrink-0 flex-col bg-surface max-md:max-h-40 max-md:border-b md:w-64 md:border-r"
    >
      <div className="m-3 mb-1 flex gap-2 md:flex-col">
        <ButtonLink icon={SquarePen} to="/chat" activeOptions={{ exact: true }}>
          New chat
        </ButtonLink>
        <SearchInput
          type="search"
          label="Search conversations"
          placeholder="Search"
          maxLength={200}
          className="min-w-0 max-md:flex-1"
          value={search}
          onText={setSearch}
        />
      </div>
      <div className="flex min-h-0 flex-1 flex-col overflow-auto px-2 pb-2">
        <QueryBoundary query={conversations}>
          {(items) => <Days conversations={items} whenEmpty={whenEmpty} />}
        </QueryBoundary>
        <NextPageButton pages={conversations} variant="ghost" />
      </div>
    </nav>
  );
}
