import { Gauge, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { UsageFrame } from '../usage-frame.tsx';
import { useKeys } from '../use-keys.ts';
import { BudgetDialog } from './budget-dialog.tsx';
import { BudgetRow } from './budget-row.tsx';
import { BudgetTable } from './budget-table.tsx';
import { FlowBudgets } from './flow-budgets.tsx';
import { SharedProviders } from './shared-providers.tsx';

/** The budgets of keys, customers and flows, and the caps on shared providers. */
export function BudgetsPage(): ReactNode {
  const budgets = useApi('GET /api/budgets', { query: { flows: 'true' } });
  const keys = useKeys();
  const add = (
    <DialogButton variant="primary" icon={Plus} disabled={!budgets.data} needs="manage" label="Add budget">
      {(close) => <BudgetDialog existing={budgets.data?.items} onClose={close} />}
    </DialogButton>
  );
  return (
    <UsageFrame actions={add}>
      <Card title="Keys and customers" hint="Days and months are UTC’s.">
        <QueryBoundary query={budgets}>
          {({ items }) =>
            items.length === 0 ? (
              <EmptyState icon={Gauge} title="No key or customer has a budget">
                A budget stops a key or a customer at so many credits or tokens a run, a day or a month.
              </EmptyState>
            ) : (
              <BudgetTable label="Budgets">
                {items.map((stored) => (
                  <BudgetRow key={`${stored.scope} ${stored.subject}`} stored={stored} keys={keys} />
                ))}
              </BudgetTable>
            )
          }
        </QueryBoundary>
      </Card>
      {budgets.data?.flows && <FlowBudgets flows={budgets.data.flows} />}
      <SharedProviders />
    </UsageFrame>
  );
}
