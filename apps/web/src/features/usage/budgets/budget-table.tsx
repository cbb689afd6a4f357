import type { StoredBudget } from '@bridle/api';
import type { Budget } from '@bridle/flow';
import { type BudgetPeriod, budgetPeriods } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Cell, Table } from '../../../ui/table.tsx';
import { Allowance } from './allowance.tsx';

const heads: Record<BudgetPeriod, string> = { run: 'A run', day: 'Today', month: 'This month' };

/** Rows of budgets: whose each is, its `BudgetCells`, and its actions. */
export function BudgetTable({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Table
      stacked
      aria-label={label}
      className="whitespace-nowrap"
      columns={[
        ...['For', ...Object.values(heads)].map((label) => ({ label, className: 'w-[23%]' })),
        { 'aria-label': 'Actions' },
      ]}
    >
      {children}
    </Table>
  );
}

/** A budget's three periods. */
export function BudgetCells({ budget, spent }: { budget: Budget; spent: StoredBudget['spent'] }): ReactNode {
  return budgetPeriods.map((period) => (
    <Cell key={period} data-label={heads[period]}>
      <Allowance limits={budget[period]} spent={period === 'run' ? undefined : spent?.[period]} />
    </Cell>
  ));
}
