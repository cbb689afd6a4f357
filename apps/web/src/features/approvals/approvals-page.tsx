import type { Approval } from '@bridle/api';
import { Link, useSearch } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { WaitingElsewhere } from '../workspaces/waiting-elsewhere.tsx';
import { ApprovalDialog } from './approval-dialog.tsx';
import { DecidedList } from './decided-list.tsx';
import { useApprovals } from './use-approvals.ts';
import { WaitingList } from './waiting-list.tsx';

/** Everything that waits for a person, in all flows and chats, and what was decided. */
export function ApprovalsPage(): ReactNode {
  const { status } = useSearch({ from: '/shell/approvals' });
  const approvals = useApprovals();
  const [open, setOpen] = useState<Approval>();
  const tabs = (
    <>
      <Link className="tab" to="/approvals" activeOptions={{ exact: true }}>
        Waiting <Badge count={approvals.data?.total ?? 0} />
      </Link>
      <Link className="tab" to="/approvals" search={{ status: 'decided' }}>
        Decided
      </Link>
    </>
  );
  return (
    <Page title="Approvals" centre={tabs}>
      <WaitingElsewhere />
      {status === 'decided' ? (
        <DecidedList />
      ) : (
        <QueryBoundary query={approvals}>{(waiting) => <WaitingList {...waiting} onReview={setOpen} />}</QueryBoundary>
      )}
      {open && <ApprovalDialog key={open.id} approval={open} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}
