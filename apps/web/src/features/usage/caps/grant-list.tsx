import type { Grant, WorkspaceCaps } from '@bridle/api';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { formatCount, formatDayAndTime, plural } from '../../../format.ts';
import { refreshing } from '../../../query-client.ts';
import { Card } from '../../../ui/card.tsx';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { NextPageButton } from '../../../ui/next-page-button.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { changeCaps } from './change-caps.ts';

const ROUTE = 'GET /api/admin/workspaces/:id/grants';
const columns = [
  'Granted',
  { label: 'Credits', numeric: true },
  { label: <span className="sr-only">Taking back</span> },
];

function consequence(credits: number, balance: number): string {
  if (credits <= balance) return `The balance falls from ${formatCount(balance)} to ${formatCount(balance - credits)}.`;
  return `Some of it is spent, and stays so. The remaining ${formatCount(balance)} are taken, which leaves nothing.`;
}

function GrantRow({ workspace: { id, balance }, grant }: { workspace: WorkspaceCaps; grant: Grant }): ReactNode {
  const { credits, by, at, takenBack } = grant;
  return (
    <Row>
      <Cell className="py-1.5 wrap-anywhere">
        {formatDayAndTime(at)}
        <p className="text-sm text-text-3">{by}</p>
      </Cell>
      <Cell numeric data-label="Credits">
        {formatCount(credits)}
      </Cell>
      <Cell className="text-right text-sm text-text-3 wrap-anywhere">
        {takenBack && `${formatCount(takenBack.credits)} taken back by ${takenBack.by}`}
        {!takenBack && balance !== null && (
          <ConfirmButton
            button={{ size: 'sm', label: 'Take back', className: 'text-text' }}
            danger
            title={`Take back the grant of ${plural(credits, 'credit')}?`}
            description={consequence(credits, balance)}
            confirmLabel="Take back"
            onConfirm={() =>
              changeCaps(api.call('POST /api/admin/workspaces/:id/grants/:grant/take-back', { id, grant: grant.id }))
            }
          />
        )}
      </Cell>
    </Row>
  );
}

/** A workspace's grants, if it has had any. */
export function GrantList({ workspace }: { workspace: WorkspaceCaps }): ReactNode {
  const { id } = workspace;
  const grants = useInfiniteQuery({
    queryKey: [ROUTE, id],
    queryFn: ({ pageParam }) => api.call(ROUTE, { id, query: { cursor: pageParam || undefined, limit: 10 } }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    ...refreshing,
  });
  if (grants.isPending || grants.data?.length === 0) return null;
  return (
    <>
      <Card title="Grants">
        <QueryBoundary query={grants}>
          {(items) => (
            <Table stacked aria-label="Grants" columns={columns}>
              {items.map((grant) => (
                <GrantRow key={grant.id} workspace={workspace} grant={grant} />
              ))}
            </Table>
          )}
        </QueryBoundary>
      </Card>
      <NextPageButton pages={grants} className="justify-self-center" />
    </>
  );
}
