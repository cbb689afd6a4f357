import { type ReactNode, useState } from 'react';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { blankFlow } from './flow-files.ts';
import { useCreateFlow } from './use-create-flow.ts';

/** Asks for a name, and opens the new flow. */
export function NewFlowDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const create = useCreateFlow(blankFlow);
  return (
    <FormDialog
      size="sm"
      title="New flow"
      submitLabel="Create flow"
      action={create}
      onSubmit={() => create.mutate(name.trim())}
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
