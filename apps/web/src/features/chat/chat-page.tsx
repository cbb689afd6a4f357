import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { NotebookPen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ButtonLink } from '../../ui/button-link.tsx';
import { Page } from '../../ui/page.tsx';
import { ConversationList } from './conversation-list.tsx';
import { ConversationView } from './conversation-view.tsx';
import { titleOf, useChatSettings, useConversation } from './use-conversations.ts';

/** A stay in one conversation. It lasts while a new conversation takes the id that its first message gave it. */
interface Visit {
  number: number;
  id: string | undefined;
  created?: string;
}

/** The chat workspace. */
export function ChatPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const navigate = useNavigate();
  const conversation = useConversation(id).data;
  const settings = useChatSettings().data;
  const [visit, setVisit] = useState<Visit>({ number: 0, id });
  if (visit.id !== id) setVisit({ id, number: id && id === visit.created ? visit.number : visit.number + 1 });

  function onCreated(created: string): void {
    setVisit((current) => ({ ...current, created }));
    void navigate({ to: '/chat/$id', params: { id: created }, replace: true });
  }

  const memory = settings && (
    <ButtonLink variant="ghost" icon={NotebookPen} to="/settings/$section" params={{ section: 'memory' }}>
      Memory is {settings.memory ? 'on' : 'off'}
    </ButtonLink>
  );
  return (
    <Page
      layout="full"
      title={conversation ? titleOf(conversation) : 'Chat'}
      breadcrumb={conversation && <Link to="/chat">Chat</Link>}
      actions={memory}
    >
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <ConversationList />
        <div data-chat className="flex min-h-0 min-w-0 flex-1 flex-col bg-surface">
          <ConversationView key={visit.number} id={id} onCreated={onCreated} />
        </div>
      </div>
    </Page>
  );
}
