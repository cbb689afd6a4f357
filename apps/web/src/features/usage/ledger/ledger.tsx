import type { LedgerEntry } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import { Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, formatDayAndTime } from '../../../format.ts';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { NextPageButton } from '../../../ui/next-page-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { useApiPages } from '../../../use-api.ts';

function LedgerTable({ entries }: { entries: LedgerEntry[] }): ReactNode {
  if (entries.length === 0) {
    return (
      <EmptyState icon={Coins} title="No charges yet">
        Each tool call that is sent is listed here, with its run and node.
      </EmptyState>
    );
  }
  return (
    <Table
      aria-label="Ledger"
      className="whitespace-nowrap"
      columns={['Time', 'Flow', 'Node', 'Tool', 'Customer', 'Run', { label: 'Credits', numeric: true }]}
    >
      {entries.map(({ run, flowName, node, tool, customer, credits, at }, index) => (
        <Row key={index}>
          <Cell className="text-sm text-text-2 tabular-nums">{formatDayAndTime(at)}</Cell>
          <Cell className="max-w-48 truncate">{flowName ?? <span className="text-text-3">–</span>}</Cell>
          <Cell mono>{node}</Cell>
          <Cell mono>{tool}</Cell>
          <Cell mono className="max-w-48 truncate">
            {customer ?? <span className="text-text-3">–</span>}
          </Cell>
          <Cell mono>
            <Link to="/runs/$runId" params={{ runId: run }} className="link font-normal">
              {run}
            </Link>
          </Cell>
          <Cell numeric>{credits < 0 ? `${formatCount(-credits)} returned` : formatCount(credits)}</Cell>
        </Row>
      ))}
    </Table>
  );
}

/** Every charge, the newest first, a page at a time. */
export function Ledger(): ReactNode {
  const ledger = useApiPages('GET /api/credits/ledger');
  return (
    <>
      <QueryBoundary query={ledger}>{(entries) => <LedgerTable entries={entries} />}</QueryBoundary>
      {ledger.hasNextPage && (
        <div className="grid justify-items-center gap-2 border-t p-2">
          {ledger.isFetchNextPageError && <Notice tone="failed">{ledger.error.message}</Notice>}
          <NextPageButton pages={ledger} loading={ledger.isFetchingNextPage} />
        </div>
      )}
    </>
  );
}
