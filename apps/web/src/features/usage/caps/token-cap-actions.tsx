import type { ProviderUsage, WorkspaceCaps } from '@bridle/api';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { formatCount } from '../../../format.ts';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { wholeNumberIn } from '../budgets/typed-budget.ts';
import { AmountField, isMistyped } from './amount-field.tsx';
import { changeCaps } from './change-caps.ts';

interface TokenCapProps {
  workspace: WorkspaceCaps;
  usage: ProviderUsage;
}

const textOf = (tokens: number | undefined): string => (tokens === undefined ? '' : formatCount(tokens));

function lift(id: string, provider: string): Promise<void> {
  return changeCaps(api.call('DELETE /api/admin/workspaces/:id/token-caps/:provider', { id, provider }));
}

function TokenCapDialog({ workspace, usage, onClose }: TokenCapProps & { onClose: () => void }): ReactNode {
  const [{ id, name }, { provider, cap }] = [workspace, usage];
  const { values, bind } = useFields({ day: textOf(cap?.day), month: textOf(cap?.month) });

  function save(): Promise<void> {
    const body = { day: wholeNumberIn(values.day), month: wholeNumberIn(values.month) };
    if ((body.day ?? body.month) === undefined) return lift(id, provider);
    return changeCaps(api.call('PUT /api/admin/workspaces/:id/token-caps/:provider', { id, provider, body }));
  }

  return (
    <FormDialog
      size="sm"
      title={`Cap on ${provider}`}
      description={`It counts what ${name} has already used today and this month.`}
      submitLabel="Save cap"
      onSubmit={() => !Object.values(values).some(isMistyped) && save()}
      onClose={onClose}
    >
      <AmountField label="Tokens a day" placeholder="No cap" {...bind('day')} />
      <AmountField label="Tokens a month" placeholder="No cap" {...bind('month')} />
    </FormDialog>
  );
}

/** Sets and lifts a workspace's cap on one shared provider. */
export function TokenCapActions({ workspace, usage }: TokenCapProps): ReactNode {
  const { provider, cap } = usage;
  return (
    <div className="flex justify-end gap-2">
      <DialogButton
        size="sm"
        label={cap ? 'Change' : 'Set a cap'}
        aria-label={`${cap ? 'Change the' : 'Set a'} cap on ${provider}`}
      >
        {(close) => <TokenCapDialog workspace={workspace} usage={usage} onClose={close} />}
      </DialogButton>
      {cap && (
        <ConfirmButton
          button={{ size: 'sm', label: 'Lift', 'aria-label': `Lift the cap on ${provider}` }}
          title={`Lift the cap on ${provider}?`}
          description={`${workspace.name} can then use it without limit.`}
          confirmLabel="Lift"
          onConfirm={() => lift(workspace.id, provider)}
        />
      )}
    </div>
  );
}
