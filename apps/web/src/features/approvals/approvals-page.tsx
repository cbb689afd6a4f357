import type { Approval } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import { Hand } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { StatusChip } from '../../ui/status.tsx';
import { Cell, HeadCell, Row, Table, TableHead } from '../../ui/table.tsx';
import { ApprovalDialog } from './approval-dialog.tsx';
import { TimeLeft } from './time-left.tsx';
import { useApprovals, type WaitingApprovals } from './use-approvals.ts';

function ApprovalRow({ approval, onReview }: { approval: Approval; onReview: () => void }): ReactNode {
  const isApproval = approval.kind === 'approval';
  return (
    <Row>
      <Cell mono>
        {approval.node} <span className="text-text-3">{approval.tool}</span>
      </Cell>
      <Cell>
        <StatusChip status={isApproval ? 'waiting' : 'unknown'}>
          {isApproval ? 'Approval' : 'Outcome unknown'}
        </StatusChip>
      </Cell>
      <Cell>{approval.flowName}</Cell>
      <Cell mono>
        <Link className="link" to="/runs/$runId" params={{ runId: approval.run }}>
          {approval.run}
        </Link>
      </Cell>
      <Cell className="whitespace-nowrap text-text-2">{formatDayAndTime(approval.createdAt)}</Cell>
      <Cell numeric>
        <TimeLeft approval={approval} />
      </Cell>
      <Cell numeric>
        <Button size="sm" onClick={onReview}>
          Review
        </Button>
      </Cell>
    </Row>
  );
}

function ApprovalList({ items, next, onReview }: WaitingApprovals & { onReview: (item: Approval) => void }): ReactNode {
  if (items.length === 0) {
    return (
      <EmptyState icon={Hand} title="Nothing is waiting">
        A call that needs approval appears here, and so does a write whose outcome is unknown.
      </EmptyState>
    );
  }
  return (
    <Card
      title="Waiting for you"
      hint={next ? `The oldest ${items.length}. More follow as you answer.` : 'Oldest first'}
    >
      <Table>
        <TableHead>
          <HeadCell>Call</HeadCell>
          <HeadCell>Needs</HeadCell>
          <HeadCell>Flow</HeadCell>
          <HeadCell>Run</HeadCell>
          <HeadCell>Asked</HeadCell>
          <HeadCell numeric>Time left</HeadCell>
          <HeadCell aria-label="Actions" />
        </TableHead>
        <tbody>
          {items.map((approval) => (
            <ApprovalRow key={approval.id} approval={approval} onReview={() => onReview(approval)} />
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

/** Everything that waits for a person, in all flows. */
export function ApprovalsPage(): ReactNode {
  const approvals = useApprovals();
  const [open, setOpen] = useState<Approval>();
  return (
    <Page title="Approvals">
      <QueryBoundary query={approvals}>{(waiting) => <ApprovalList {...waiting} onReview={setOpen} />}</QueryBoundary>
      {open && <ApprovalDialog key={open.id} approval={open} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}
