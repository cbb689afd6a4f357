import type { Person } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { plural } from '../../../format.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';

/** Adds credits to an account that has a cap. */
export function GrantDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const [credits, setCredits] = useState('');

  async function grant(): Promise<void> {
    await api.call('POST /api/accounts/:id/grants', { id: person.id, body: { credits: Number(credits) } });
    await refresh('GET /api/accounts', 'GET /api/credits');
  }

  return (
    <FormDialog
      size="sm"
      title="Grant credits"
      description={`${person.email} has ${plural(person.balance ?? 0, 'credit')} left.`}
      submitLabel="Grant"
      onSubmit={grant}
      onClose={onClose}
    >
      <Field label="Credits to add">
        <Input required type="number" min={1} value={credits} onText={setCredits} />
      </Field>
    </FormDialog>
  );
}
