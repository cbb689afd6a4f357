import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { blankFlow } from './flow-files.ts';

/** Asks for a name, and opens the new flow. */
export function NewFlowDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const navigate = useNavigate();

  async function create(): Promise<void> {
    const { slug } = await api.call('POST /api/flows', { body: blankFlow(name.trim()) });
    await navigate({ to: '/flows/$slug', params: { slug } });
  }

  return (
    <FormDialog
      size="sm"
      title="New flow"
      submitLabel="Create flow"
      onSubmit={create}
      // Only the answer may have been lost.
      onError={() => void refresh('GET /api/flows')}
      onClose={onClose}
    >
      <Field label="Name" hint="The endpoint’s address is made from it.">
        <Input required pattern=".*\S.*" maxLength={200} placeholder="Order support" value={name} onText={setName} />
      </Field>
    </FormDialog>
  );
}
