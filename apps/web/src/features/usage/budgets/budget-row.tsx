import type { ApiKey, StoredBudget } from '@bridle/api';
import { EVERY_CUSTOMER } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { Cell, Row } from '../../../ui/table.tsx';
import { BudgetDialog } from './budget-dialog.tsx';
import { BudgetCells } from './budget-table.tsx';

function describe({ scope, subject }: StoredBudget, keys: ApiKey[] | undefined): { name: string; detail: string } {
  if (subject === EVERY_CUSTOMER) return { name: 'Every customer', detail: 'Each who has none of their own' };
  if (scope === 'customer') return { name: subject, detail: 'Customer' };
  const key = keys?.find(({ id }) => id === subject);
  return key
    ? { name: key.name, detail: `Key ${key.prefix}…` }
    : { name: subject, detail: keys ? 'Revoked key' : 'Key' };
}

/** One budget, with what is spent of it. */
export function BudgetRow({ stored, keys }: { stored: StoredBudget; keys: ApiKey[] | undefined }): ReactNode {
  const { scope, subject, budget, spent } = stored;
  const { name, detail } = describe(stored, keys);

  return (
    <Row>
      <Cell className="max-w-64 truncate">
        {spent ? (
          <Link to="/usage" search={{ [scope]: subject }} className="link">
            {name}
          </Link>
        ) : (
          <span className="font-medium">{name}</span>
        )}
        <p className="text-sm text-text-3">{detail}</p>
      </Cell>
      <BudgetCells budget={budget} spent={spent} />
      <Cell numeric className="w-20">
        <DialogButton size="sm" iconOnly={Pencil} needs="manage" label={`Edit the budget of ${name}`}>
          {(close) => <BudgetDialog edited={{ ...stored, name }} onClose={close} />}
        </DialogButton>
        <RemoveButton
          name={`the budget of ${name}`}
          consequence="Its limits end at once. Other budgets still hold."
          onConfirm={() => api.call('DELETE /api/budgets/:scope/:subject', { scope, subject })}
          needs="manage"
          listedBy="GET /api/budgets"
        />
      </Cell>
    </Row>
  );
}
