import { toolNameFault } from '@bridle/flow';
import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { queryClient } from '../../query-client.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';

interface RenameProps {
  name: string;
  /** Waits until the edits that go by the old name are saved. */
  whenSaved?: () => Promise<void>;
  /** Opens the tool under its new name. */
  onRenamed: (name: string) => Promise<void>;
}

function RenameDialog({ name, whenSaved, onRenamed, onClose }: RenameProps & { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState(name);
  const to = typed.trim();
  const fault = to && toolNameFault(to);

  async function rename(): Promise<void> {
    await whenSaved?.();
    await api.call('POST /api/tools/:name/rename', { name, body: { to } });
    await onRenamed(to);
    // Flows, keys and chats all name tools.
    void queryClient.invalidateQueries({ predicate: ({ queryKey }) => !queryKey.includes(to) });
  }

  return (
    <FormDialog
      title={`Rename ${name}`}
      description="Every flow, key and chat that uses it follows at once. Its nodes keep their ids, so each flow runs as before. A program that calls it by name, through the API or MCP, needs the new one."
      submitLabel="Rename"
      onSubmit={() => to === name || (!fault && rename())}
      onClose={onClose}
    >
      <Field label="Tool name" error={fault}>
        <Input mono required value={typed} onText={setTyped} />
      </Field>
    </FormDialog>
  );
}

/** Renames one of the workspace's own tools. */
export function RenameToolButton(props: RenameProps): ReactNode {
  return (
    <DialogButton needs="publish" size="sm" iconOnly={Pencil} label="Rename the tool">
      {(close) => <RenameDialog {...props} onClose={close} />}
    </DialogButton>
  );
}
