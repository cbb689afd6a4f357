import type { MovedCredentials } from '@bridle/scan';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { OriginsField } from '../settings/secrets/origins-field.tsx';

interface MoveCredentialsDialogProps {
  moves: MovedCredentials;
  /** Called with the secrets' names, once all are stored. */
  onStored(names: string[]): void;
  onClose(): void;
}

/** Stores the credentials that were typed into a node, each as a new secret. */
export function MoveCredentialsDialog({ moves, onStored, onClose }: MoveCredentialsDialogProps): ReactNode {
  const { values, change, bind } = useFields({ name: moves.name, origins: moves.origin ? [moves.origin] : [] });
  const { origins } = values;
  const secrets = moves.values().map((value, index) => ({
    name: `${values.name.trim()}${index > 0 ? `_${index + 1}` : ''}`,
    value,
  }));
  const names = secrets.map(({ name }) => name);

  async function store(): Promise<void> {
    if (origins.length === 0) throw new Error('Name at least one origin that the secret may be sent to.');
    const taken = (await api.call('GET /api/secrets')).items.find(({ name }) => names.includes(name));
    if (taken) throw new Error(`There is already a secret "${taken.name}". Choose another name.`);
    for (const { name, value } of secrets) await api.call('PUT /api/secrets/:name', { name, body: { value, origins } });
    await refresh('GET /api/secrets');
    onStored(names);
  }

  return (
    <FormDialog
      title="Move it to a secret"
      description="The value is stored encrypted, and never shown again. If a version that held it was published, replace it at its issuer too."
      submitLabel="Store and use"
      onSubmit={store}
      onClose={onClose}
    >
      <Field label="Name" hint={`The node will read ${names.map((name) => `{{ secrets.${name} }}`).join(', ')}.`}>
        <Input mono required pattern="\s*[A-Za-z_]\w*\s*" title="Letters, digits and _" {...bind('name')} />
      </Field>
      <OriginsField value={origins} onChange={(next) => change({ origins: next })} />
    </FormDialog>
  );
}
