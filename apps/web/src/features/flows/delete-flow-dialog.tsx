import type { FlowSummary } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { queryClient } from '../../query-client.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useAccount } from '../auth/session.ts';
import { forgetKeptDrafts } from '../flow/draft/kept-drafts.ts';
import { forgetTestOf } from '../flow/test-memory.ts';
import { isFlowGone } from '../flow/use-flow.ts';

type Caller = Pick<FlowSummary, 'slug' | 'name'>;

function callersIn(error: unknown): Caller[] | undefined {
  return error instanceof ApiError && error.code === 'flow_in_use' ? (error.problem.callers as Caller[]) : undefined;
}

/** Asks before deleting a flow, and leads to the flows that still call it. */
export function DeleteFlowDialog({
  flow: { id, slug, name },
  onClose,
}: {
  flow: FlowSummary;
  onClose: () => void;
}): ReactNode {
  const account = useAccount();
  const [callers, setCallers] = useState<Caller[]>();

  async function remove(): Promise<void> {
    await api.call('DELETE /api/flows/:slug', { slug, query: { flowId: id } }).catch((error) => {
      setCallers(callersIn(error));
      // Another tab was first, or the answer to an earlier try was lost.
      if (!isFlowGone(error)) throw error;
    });
    // A later flow may get the same slug.
    queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[1] === slug });
    forgetKeptDrafts(account.id, slug);
    forgetTestOf(slug);
    await refresh('GET /api/flows', 'GET /api/flow-tags');
  }

  if (callers) {
    return (
      <Dialog
        size="sm"
        onOpenChange={onClose}
        title={`${name} is still in use`}
        description="These flows call it, and would fail without it. Take it out of their drafts and live versions first."
        footer={<Button onClick={onClose}>Keep it</Button>}
      >
        <ul className="grid list-disc gap-1 pl-4">
          {callers.map((caller) => (
            <li key={caller.slug}>
              <Link to="/flows/$slug" params={{ slug: caller.slug }} className="link">
                {caller.name}
              </Link>
            </li>
          ))}
        </ul>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      danger
      onOpenChange={onClose}
      title={`Delete ${name}?`}
      description="Its draft, versions and test cases are deleted, its endpoint stops answering and the keys that run it alone are revoked. Its runs stay in the history."
      confirmLabel="Delete flow"
      onConfirm={remove}
    />
  );
}
