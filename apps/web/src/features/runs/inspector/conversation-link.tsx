import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useApi } from '../../../use-api.ts';

/** Leads from a chat turn's run to its conversation, which a run's summary does not name. */
export function ConversationLink({ runId: id }: { runId: string }): ReactNode {
  const conversation = useApi('GET /api/runs/:id', { id }).data?.conversation;
  if (!conversation) return 'Chat';
  return (
    <Link to="/chat/$id" params={{ id: conversation }} className="link">
      Open the conversation
    </Link>
  );
}
