import type { Conversation } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import { SquarePen, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDay } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { ConversationActions } from './conversation-actions.tsx';
import { titleOf, useConversations } from './use-conversations.ts';

function Days({ conversations }: { conversations: Conversation[] }): ReactNode {
  if (conversations.length === 0) return <p className="p-2 text-sm text-text-3">Your conversations are kept here.</p>;
  return [...Map.groupBy(conversations, ({ updatedAt }) => formatDay(updatedAt))].map(([day, items]) => (
    <section key={day}>
      <h2 className="px-2 pt-2 pb-1 text-xs font-medium text-text-3">{day}</h2>
      <ul>
        {items.map((conversation) => (
          <li key={conversation.id} className="group relative">
            <Link
              to="/chat/$id"
              params={{ id: conversation.id }}
              className="flex h-8 items-center gap-1.5 rounded-control pr-8 pl-2 text-text-2 -outline-offset-2 group-hover:bg-surface-hover aria-[current]:bg-surface-hover aria-[current]:font-medium aria-[current]:text-text"
            >
              {conversation.surface === 'terminal' && <SquareTerminal role="img" aria-label="From the terminal" />}
              <span className="truncate">{titleOf(conversation)}</span>
            </Link>
            <ConversationActions conversation={conversation} />
          </li>
        ))}
      </ul>
    </section>
  ));
}

/** The stored conversations by day, under the button that begins one. */
export function ConversationList(): ReactNode {
  const conversations = useConversations();
  return (
    <nav
      aria-label="Conversations"
      className="flex shrink-0 flex-col bg-surface max-md:max-h-36 max-md:border-b md:w-64 md:border-r"
    >
      <Button asChild icon={SquarePen} className="m-3 mb-1">
        <Link to="/chat" activeOptions={{ exact: true }}>
          New chat
        </Link>
      </Button>
      <div className="flex min-h-0 flex-1 flex-col overflow-auto px-2 pb-2">
        <QueryBoundary query={conversations}>{(items) => <Days conversations={items} />}</QueryBoundary>
        {conversations.hasNextPage && (
          <Button
            repeatable
            variant="ghost"
            loading={conversations.isFetching}
            onClick={() => conversations.fetchNextPage()}
          >
            Show older
          </Button>
        )}
      </div>
    </nav>
  );
}
