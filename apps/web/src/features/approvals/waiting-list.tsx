import type { Approval } from '@bridle/api';
import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { StatusChip } from '../../ui/status.tsx';
import { Cell, Row, Table } from '../../ui/table.tsx';
import { AskedCells } from './approval-cells.tsx';
import { TimeLeft } from './time-left.tsx';
import type { WaitingApprovals } from './use-approvals.ts';

function WaitingRow({ approval, onReview }: { approval: Approval; onReview: () => void }): ReactNode {
  const isApproval = approval.kind === 'approval';
  return (
    <Row>
      <AskedCells approval={approval} />
      <Cell>
        <StatusChip status={isApproval ? 'waiting' : 'unknown'}>
          {isApproval ? 'Approval' : 'Outcome unknown'}
        </StatusChip>
      </Cell>
      <Cell className="text-text-2 lg:whitespace-nowrap">{formatDayAndTime(approval.createdAt)}</Cell>
      <Cell numeric data-label="Time left" className="whitespace-nowrap">
        <TimeLeft expiresAt={approval.expiresAt} />
      </Cell>
      <Cell numeric>
        <Button size="sm" onClick={onReview}>
          Review
        </Button>
      </Cell>
    </Row>
  );
}

/** What waits for a person, the oldest first. */
export function WaitingList({
  items,
  total,
  onReview,
}: WaitingApprovals & { onReview: (item: Approval) => void }): ReactNode {
  if (items.length === 0) {
    return (
      <EmptyState icon={Hand} title="Nothing is waiting">
        A call that needs approval appears here, and so does a write whose outcome is unknown.
      </EmptyState>
    );
  }
  const part = `The oldest ${items.length} of ${formatCount(total)}. More follow as you answer.`;
  return (
    <Card title="Waiting for you" hint={total > items.length ? part : 'Oldest first'}>
      <Table
        stacked
        columns={['What', 'From', 'Needs', 'Asked', { label: 'Time left', numeric: true }, { 'aria-label': 'Actions' }]}
      >
        {items.map((approval) => (
          <WaitingRow key={approval.id} approval={approval} onReview={() => onReview(approval)} />
        ))}
      </Table>
    </Card>
  );
}
