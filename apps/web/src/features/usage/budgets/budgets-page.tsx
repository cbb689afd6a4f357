import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Gauge, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { HeadCell, Table, TableHead } from '../../../ui/table.tsx';
import { UsageFrame } from '../usage-frame.tsx';
import { useKeys } from '../use-keys.ts';
import { BudgetDialog } from './budget-dialog.tsx';
import { BudgetRow } from './budget-row.tsx';

/** The budgets of keys and customers, and the way to those of flows. */
export function BudgetsPage(): ReactNode {
  const budgets = useQuery({ queryKey: ['GET /api/budgets'], queryFn: () => api.call('GET /api/budgets') });
  const keys = useKeys();
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" icon={Plus} disabled={!budgets.data} onClick={() => setAdding(true)}>
      Add budget
    </Button>
  );
  return (
    <UsageFrame actions={add}>
      <Card title="Keys and customers" hint="Days and months are UTC’s.">
        <QueryBoundary query={budgets}>
          {({ items }) =>
            items.length === 0 ? (
              <EmptyState icon={Gauge} title="No budgets yet">
                A budget stops a key or a customer at so many credits or tokens a run, a day or a month.
              </EmptyState>
            ) : (
              <Table aria-label="Budgets" className="whitespace-nowrap">
                <TableHead>
                  {['For', 'A run', 'Today', 'This month'].map((head) => (
                    <HeadCell key={head}>{head}</HeadCell>
                  ))}
                  <HeadCell aria-label="Actions" />
                </TableHead>
                <tbody>
                  {items.map((stored) => (
                    <BudgetRow key={`${stored.scope} ${stored.subject}`} stored={stored} keys={keys} />
                  ))}
                </tbody>
              </Table>
            )
          }
        </QueryBoundary>
      </Card>
      <Card title="Flows" padded>
        <p className="text-text-2">
          A flow’s budget is on its Start node, and takes effect when you publish.{' '}
          <Link to="/flows" className="link">
            Open a flow
          </Link>{' '}
          to set it.
        </p>
      </Card>
      {isAdding && <BudgetDialog existing={budgets.data?.items} onClose={() => setAdding(false)} />}
    </UsageFrame>
  );
}
