import type { Approval } from '@bridle/api';
import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { refreshingEvery } from '../../query-client.ts';
import { Card } from '../../ui/card.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { ApprovalContext } from '../../ui/files/file-address.ts';
import { NextPageButton } from '../../ui/next-page-button.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { Cell, Row, Table } from '../../ui/table.tsx';
import { useApiPages } from '../../use-api.ts';
import { AskedCells } from './approval-cells.tsx';
import { DecisionChip } from './decision-chip.tsx';
import { Facts } from './facts.tsx';
import { Proposed } from './proposed.tsx';

function DecidedRow({ approval }: { approval: Approval }): ReactNode {
  const { answer, node, isErased } = approval;

  return (
    <Row>
      <AskedCells approval={approval} />
      <Cell>
        <DecisionChip approval={approval} />
      </Cell>
      <Cell className="py-1.5 wrap-anywhere md:min-w-28 lg:min-w-40">
        {answer?.by ?? <span className="text-text-3">Nobody</span>}
        {answer?.reason && <q className="block text-sm text-text-3">{answer.reason}</q>}
      </Cell>
      <Cell className="text-text-2 lg:whitespace-nowrap">{answer ? formatDayAndTime(answer.at) : '–'}</Cell>
      <Cell numeric>
        {!isErased && (
          <DialogButton size="sm" label="View">
            {(close) => (
              <Dialog size="lg" onOpenChange={close} title={`What ${node} asked`}>
                <Facts approval={approval}>
                  <dt>Decision</dt>
                  <dd>
                    <DecisionChip approval={approval} />
                  </dd>
                </Facts>
                <ApprovalContext value={approval.id}>
                  <Proposed question={approval} isPast />
                </ApprovalContext>
              </Dialog>
            )}
          </DialogButton>
        )}
      </Cell>
    </Row>
  );
}

/** Who decided what, when and why. */
export function DecidedList(): ReactNode {
  const decided = useApiPages('GET /api/approvals', { status: 'decided' }, { gcTime: 0, ...refreshingEvery(2000) });
  const list = (items: Approval[]): ReactNode =>
    items.length === 0 ? (
      <EmptyState icon={Hand} title="Nothing has been decided">
        Each answer is kept here, with who gave it and why.
      </EmptyState>
    ) : (
      <Card title="Decided" hint="Newest first">
        <Table stacked columns={['What', 'From', 'Decision', 'Who and why', 'When', { 'aria-label': 'Actions' }]}>
          {items.map((approval) => (
            <DecidedRow key={approval.id} approval={approval} />
          ))}
        </Table>
      </Card>
    );
  return (
    <>
      <QueryBoundary query={decided}>{list}</QueryBoundary>
      <NextPageButton pages={decided} className="self-center" />
    </>
  );
}
