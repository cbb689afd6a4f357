import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { workspacePath } from '../../workspace-address.ts';

/** Makes a workspace, and opens it. */
export function NewWorkspaceDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('');

  async function create(): Promise<void> {
    const { id } = await api.call('POST /api/workspaces', { body: { name } });
    location.assign(workspacePath(id));
  }

  return (
    <FormDialog
      size="sm"
      title="New workspace"
      description="It begins empty, with flows, tools, secrets and members of its own. You are its owner."
      submitLabel="Create workspace"
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Name">
        <Input autoFocus required maxLength={254} placeholder="Staging" value={name} onText={setName} />
      </Field>
    </FormDialog>
  );
}
