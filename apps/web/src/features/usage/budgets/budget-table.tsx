import type { StoredBudget } from '@bridle/api';
import type { Budget } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Cell, Table } from '../../../ui/table.tsx';
import { Allowance } from './allowance.tsx';

/** Rows of budgets: whose each is, its `BudgetCells`, and its actions. */
export function BudgetTable({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Table
      stacked
      aria-label={label}
      className="whitespace-nowrap"
      columns={[
        ...['For', 'A run', 'Today', 'This month'].map((label) => ({ label, className: 'w-[23%]' })),
        { 'aria-label': 'Actions' },
      ]}
    >
      {children}
    </Table>
  );
}

/** A budget's three periods. */
export function BudgetCells({ budget, spent }: { budget: Budget; spent: StoredBudget['spent'] }): ReactNode {
  return (
    <>
      <Cell data-label="A run">
        <Allowance limits={budget.run} />
      </Cell>
      <Cell data-label="Today">
        <Allowance limits={budget.day} spent={spent?.day} />
      </Cell>
      <Cell data-label="This month">
        <Allowance limits={budget.month} spent={spent?.month} />
      </Cell>
    </>
  );
}
