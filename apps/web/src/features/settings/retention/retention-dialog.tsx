import type { RetentionPolicy } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Notice } from '../../../ui/notice.tsx';

const fields = [
  { name: 'days', label: 'Days to keep a run', min: 1, step: 1 },
  { name: 'gigabytes', label: 'Size limit in GB', min: 0.01, step: 'any' },
  { name: 'ledgerDays', label: 'Days to keep a charge', min: 1, step: 1 },
] as const;

/** Changes the limits of retention. */
export function RetentionDialog({ policy, onClose }: { policy: RetentionPolicy; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState<Partial<Record<keyof RetentionPolicy, string>>>({});
  const textOf = (name: keyof RetentionPolicy): string => typed[name] ?? String(policy[name] ?? '');
  const limitOf = (name: keyof RetentionPolicy): number | null => (textOf(name) === '' ? null : Number(textOf(name)));
  const body = { days: limitOf('days'), gigabytes: limitOf('gigabytes'), ledgerDays: limitOf('ledgerDays') };
  const isTighter = fields.some(({ name }) => (body[name] ?? Infinity) < (policy[name] ?? Infinity));
  return (
    <FormDialog
      title="Limits of retention"
      description="Leave a field empty for no limit."
      submitLabel="Save"
      onSubmit={() => api.call('PUT /api/retention', { body }).then(() => refresh('GET /api/retention'))}
      onClose={onClose}
    >
      {fields.map(({ name, label, ...bounds }) => (
        <Field key={name} label={label}>
          <Input
            type="number"
            placeholder="No limit"
            {...bounds}
            value={textOf(name)}
            onText={(text) => setTyped({ ...typed, [name]: text })}
          />
        </Field>
      ))}
      {isTighter && (
        <Notice tone="waiting">
          What is past the lower limit is removed at once, for every workspace and for good.
        </Notice>
      )}
    </FormDialog>
  );
}
