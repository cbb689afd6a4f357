import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';

/** Leads from a chat turn's run to its conversation, which a run's summary does not name. */
export function ConversationLink({ runId: id }: { runId: string }): ReactNode {
  const run = useQuery({ queryKey: ['GET /api/runs/:id', id], queryFn: () => api.call('GET /api/runs/:id', { id }) });
  const conversation = run.data?.conversation;
  if (!conversation) return 'Chat';
  return (
    <Link to="/chat/$id" params={{ id: conversation }} className="link">
      Open the conversation
    </Link>
  );
}
