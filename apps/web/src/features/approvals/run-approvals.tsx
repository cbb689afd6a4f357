import type { Approval } from '@bridle/api';
import { Hand } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { useRefusal } from '../workspaces/use-workspace.ts';
import { ApprovalDialog } from './approval-dialog.tsx';
import { Gist } from './gist.tsx';
import { useApprovals } from './use-approvals.ts';

const needs = { approval: 'waits for approval', unknown_outcome: 'was sent, and its outcome is unknown' };

/** A banner for each call that a run needs a person to decide. An open dialog outlasts the run. */
export function RunApprovals({ runId, isOver }: { runId: string; isOver?: boolean }): ReactNode {
  const approvals = useApprovals(runId, isOver ? false : undefined);
  const waiting = useRefusal('approve') || isOver ? [] : (approvals.data?.items ?? []);
  // The dialog keeps what it opened with, so that a refresh cannot put another call under the reader's click.
  const [open, setOpen] = useState<Approval>();
  return (
    <>
      {waiting.length > 0 && (
        <ul aria-label="Waiting for you" className="max-h-32 shrink-0 overflow-auto border-b bg-waiting-bg">
          {waiting.map((approval) => (
            <li key={approval.id} className="flex items-center gap-2 px-4 py-1.5 text-waiting">
              <Hand />
              <div className="min-w-0 flex-1 wrap-anywhere">
                <code className="text-sm font-semibold">{approval.node}</code> {needs[approval.kind]}
                {approval.detail && <span className="block text-sm">{approval.detail}</span>}
                <Gist approval={approval} />
              </div>
              <Button size="sm" variant="primary" onClick={() => setOpen(approval)}>
                Review
              </Button>
            </li>
          ))}
        </ul>
      )}
      {open && <ApprovalDialog key={open.id} approval={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}
