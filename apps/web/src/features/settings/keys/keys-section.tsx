import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { KeyList } from './key-list.tsx';
import { type NewKey, useCreateKey } from './use-create-key.ts';

function KeyDialog({ onCreated, onClose }: { onCreated: (key: NewKey) => void; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const create = useCreateKey(onCreated);
  return (
    <FormDialog
      size="sm"
      title="Create a full key"
      description="It can do all that you can, approving calls included."
      submitLabel="Create key"
      action={create}
      onSubmit={() => create.mutate({ name }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Field label="Name" hint="What will use it.">
        <Input
          required
          maxLength={200}
          placeholder="Deploy script"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}

/** All of the account's API keys. */
export function KeysSection(): ReactNode {
  const [naming, setNaming] = useState(false);
  const [newKey, setNewKey] = useState<NewKey>();
  return (
    <SettingsSection
      title="API keys"
      description="A full key can do all that you can. For a caller of one flow, make a key on that flow’s Endpoint tab."
      action={
        <Button variant="primary" icon={Plus} onClick={() => setNaming(true)}>
          New full key
        </Button>
      }
    >
      <Card>
        <KeyList newKey={newKey} onNewKey={setNewKey}>
          A script sends one in the header Authorization: Bearer KEY.
        </KeyList>
      </Card>
      {naming && <KeyDialog onCreated={setNewKey} onClose={() => setNaming(false)} />}
    </SettingsSection>
  );
}
