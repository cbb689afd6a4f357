import type { WorkspaceCaps } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { formatCount, plural } from '../../../format.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { wholeNumberIn } from '../budgets/typed-budget.ts';
import { AmountField } from './amount-field.tsx';
import { changeCaps } from './change-caps.ts';

interface CreditDialogProps {
  workspace: WorkspaceCaps;
  onClose: () => void;
}

function whatIsLeft(balance: number): string {
  return balance > 0
    ? `That leaves ${plural(balance, 'credit')}.`
    : 'That leaves nothing, so its next call is refused.';
}

/** Sets the most that a workspace may spend in all. */
export function CreditCapDialog({ workspace: { id, name, cap, spent }, onClose }: CreditDialogProps): ReactNode {
  const [text, setText] = useState(cap === null ? '' : formatCount(cap));
  const credits = wholeNumberIn(text);
  return (
    <FormDialog
      size="sm"
      title="Cap of credits"
      description={`${name} has spent ${plural(spent, 'credit')}, which the cap includes.`}
      submitLabel="Save cap"
      onSubmit={() =>
        credits !== undefined && changeCaps(api.call('PUT /api/admin/workspaces/:id/cap', { id, body: { credits } }))
      }
      onClose={onClose}
    >
      <AmountField
        label="Credits in all"
        hint={credits === undefined ? undefined : whatIsLeft(credits - spent)}
        value={text}
        onText={setText}
      />
    </FormDialog>
  );
}

/** Adds to the balance of a workspace that has a cap. */
export function GrantDialog({ workspace: { id, name, balance }, onClose }: CreditDialogProps): ReactNode {
  const [text, setText] = useState('');
  const credits = wholeNumberIn(text);
  return (
    <FormDialog
      size="sm"
      title="Grant credits"
      description={`${name} has ${plural(balance ?? 0, 'credit')} left.`}
      submitLabel="Grant"
      onSubmit={() =>
        credits !== undefined &&
        changeCaps(api.call('POST /api/admin/workspaces/:id/grants', { id, body: { credits } }))
      }
      onClose={onClose}
    >
      <AmountField label="Credits to add" value={text} onText={setText} />
    </FormDialog>
  );
}
