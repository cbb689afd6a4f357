import type { StoredBudget } from '@bridle/api';
import { type Budget, EVERY_CUSTOMER, type Json } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { keyOption, useKeys } from '../use-keys.ts';
import { BudgetFields } from './budget-fields.tsx';
import { faultOf } from './typed-budget.ts';

const kinds = { key: 'A key', customer: 'A customer', every: 'Every customer' };

interface BudgetDialogProps {
  /** The budget to change, and whose it is. Without it, one is added. */
  edited?: StoredBudget & { name: string };
  /** The budgets that there are, none of which adding may replace. */
  existing?: StoredBudget[];
  onClose: () => void;
}

/** Adds or changes the budget of a key or a customer. */
export function BudgetDialog({ edited, existing = [], onClose }: BudgetDialogProps): ReactNode {
  const keys = useKeys();
  const [kind, setKind] = useState('key');
  const [key, setKey] = useState('');
  const [customer, setCustomer] = useState('');
  const [budget, setBudget] = useState(edited?.budget as Json | undefined);
  const scope = edited?.scope ?? (kind === 'key' ? 'key' : 'customer');
  const subject = edited?.subject ?? { key, customer: customer.trim(), every: EVERY_CUSTOMER }[kind];

  async function save(): Promise<void> {
    if (!subject) throw new Error(scope === 'key' ? 'Choose a key.' : 'Give the customer’s id.');
    if (existing.some((other) => other.scope === scope && other.subject === subject)) {
      throw new Error('There is already such a budget. Edit it in the list.');
    }
    await api.call('PUT /api/budgets/:scope/:subject', { scope, subject, body: (budget ?? {}) as Budget });
    await refresh('GET /api/budgets');
  }

  return (
    <FormDialog
      title={edited ? `Budget of ${edited.name}` : 'Add a budget'}
      description="It holds at once, and counts what was spent before."
      submitLabel="Save budget"
      onSubmit={() => !faultOf(budget) && save()}
      onClose={onClose}
    >
      {!edited && (
        <>
          <Field
            inline
            label="For"
            hint={kind === 'every' && 'Each customer gets this much, unless they have a budget of their own.'}
          >
            <Segmented value={kind} options={kinds} onChange={setKind} />
          </Field>
          {kind === 'key' && (
            <Field inline label="Key" hint={keys?.length === 0 && 'There are no keys yet. Make one in Settings.'}>
              <Select value={key} options={(keys ?? []).map(keyOption)} onChange={setKey} />
            </Field>
          )}
          {kind === 'customer' && (
            <Field inline label="Customer id">
              <Input mono value={customer} onText={setCustomer} />
            </Field>
          )}
        </>
      )}
      <BudgetFields value={budget} onChange={setBudget} hint="Days and months are UTC’s." />
    </FormDialog>
  );
}
