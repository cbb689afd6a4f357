import { useMutation } from '@tanstack/react-query';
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
  const create = useMutation({
    async mutationFn() {
      const { slug } = await api.call('POST /api/flows', { body: blankFlow(name.trim()) });
      await navigate({ to: '/flows/$slug', params: { slug } });
    },
    // Only the answer may have been lost.
    onError: () => void refresh('GET /api/flows'),
  });
  return (
    <FormDialog
      size="sm"
      title="New flow"
      submitLabel="Create flow"
      action={create}
      onSubmit={() => create.mutate()}
      onClose={onClose}
    >
      <Field label="Name" hint="The endpoint’s address is made from it.">
        <Input
          required
          pattern=".*\S.*"
          maxLength={200}
          placeholder="Order support"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
