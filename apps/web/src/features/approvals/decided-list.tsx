import type { Approval } from '@bridle/flow/api';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { Cell, HeadCell, Row, Table, TableHead } from '../../ui/table.tsx';
import { AskedCells, stackedOnPhones } from './approval-cells.tsx';
import { DecisionChip } from './decision-chip.tsx';

function DecidedRow({ approval }: { approval: Approval }): ReactNode {
  const { answer } = approval;
  return (
    <Row>
      <AskedCells approval={approval} />
      <Cell>
        <DecisionChip approval={approval} />
      </Cell>
      <Cell className="py-1.5 wrap-anywhere">
        {answer?.by ?? <span className="text-text-3">Nobody</span>}
        {answer?.reason && <q className="block text-sm text-text-3">{answer.reason}</q>}
      </Cell>
      <Cell className="whitespace-nowrap text-text-2">{answer ? formatDayAndTime(answer.at) : '–'}</Cell>
    </Row>
  );
}

/** Who decided what, when and why. */
export function DecidedList(): ReactNode {
  const decided = useInfiniteQuery({
    queryKey: ['GET /api/approvals', { status: 'decided' }],
    queryFn: ({ pageParam: cursor }) => api.call('GET /api/approvals', { query: { status: 'decided', cursor } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    gcTime: 0,
    refetchInterval: ({ state }) => state.data?.pages[0]?.items.some(({ outcome }) => outcome === 'pending') && 2000,
  });
  const list = (items: Approval[]): ReactNode =>
    items.length === 0 ? (
      <EmptyState icon={Hand} title="Nothing has been decided">
        Each answer is kept here, with who gave it and why.
      </EmptyState>
    ) : (
      <Card title="Decided" hint="Newest first">
        <Table className={stackedOnPhones}>
          <TableHead>
            <HeadCell>What</HeadCell>
            <HeadCell>From</HeadCell>
            <HeadCell>Run</HeadCell>
            <HeadCell>Decision</HeadCell>
            <HeadCell>Who and why</HeadCell>
            <HeadCell>When</HeadCell>
          </TableHead>
          <tbody>
            {items.map((approval) => (
              <DecidedRow key={approval.id} approval={approval} />
            ))}
          </tbody>
        </Table>
      </Card>
    );
  return (
    <>
      <QueryBoundary query={decided}>{list}</QueryBoundary>
      {decided.hasNextPage && (
        <Button className="self-center" loading={decided.isFetching} onClick={() => decided.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  );
}
