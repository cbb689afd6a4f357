import type { FlowBudget } from '@bridle/api';
import { isSameJson } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { Cell, Row } from '../../../ui/table.tsx';
import { BudgetCells, BudgetTable } from './budget-table.tsx';

function stateOf({ budget, draft }: FlowBudget): string {
  if (!budget) return 'Not published. It holds for tests';
  return isSameJson(budget, draft) ? 'Live' : 'Live. The draft’s budget differs';
}

function FlowRow({ flow }: { flow: FlowBudget }): ReactNode {
  const { slug, name, budget, draft, spent } = flow;
  return (
    <Row>
      <Cell className="max-w-64 truncate">
        <Link to="/usage" search={{ flow: slug }} className="link block truncate">
          {name}
        </Link>
        <p className="text-sm text-text-3">{stateOf(flow)}</p>
      </Cell>
      <BudgetCells budget={budget ?? draft} spent={spent} />
      <Cell numeric>
        <Link to="/flows/$slug" params={{ slug }} aria-label={`Open ${name}`} className="link">
          Open
        </Link>
      </Cell>
    </Row>
  );
}

/** The flows that have a budget, with what is spent of it. */
export function FlowBudgets({ flows }: { flows: FlowBudget[] }): ReactNode {
  return (
    <Card title="Flows" hint="Set on a flow’s Start node. It takes effect when you publish.">
      {flows.length === 0 ? (
        <p className="p-4 text-text-2">
          No flow has a budget.{' '}
          <Link to="/flows" className="link">
            Open a flow
          </Link>{' '}
          to set one.
        </p>
      ) : (
        <BudgetTable label="Flows’ budgets">
          {flows.map((flow) => (
            <FlowRow key={flow.slug} flow={flow} />
          ))}
        </BudgetTable>
      )}
    </Card>
  );
}
