import type { SecretSummary } from '@bridle/flow/api';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { TagInput } from '../../../ui/tag-input.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { useSecrets } from '../use-secrets.ts';

/** Adds a secret, or replaces the one that is given. */
export function SecretDialog({ stored, onClose }: { stored?: SecretSummary; onClose: () => void }): ReactNode {
  const secrets = useSecrets().data;
  const { values, change, bind } = useFields({ name: stored?.name ?? '', value: '', origins: stored?.origins ?? [] });
  const { value, origins } = values;
  const name = values.name.trim();

  const save = useMutation({
    gcTime: 0,
    async mutationFn() {
      if (!stored && secrets?.some((other) => other.name === name)) {
        throw new Error(`There is already a secret "${name}". Replace that one, or choose another name.`);
      }
      if (origins.length === 0) throw new Error('Name at least one origin that the secret may be sent to.');
      await api.call('PUT /api/secrets/:name', { name, body: { value, origins } });
      await refresh('GET /api/secrets');
    },
    onSuccess: onClose,
  });

  return (
    <FormDialog
      title={stored ? `Replace ${stored.name}` : 'Add a secret'}
      description={stored && 'Its origins change only together with its value, so enter the value either way.'}
      submitLabel="Save secret"
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      {!stored && (
        <Field label="Name" hint={`Tools read it as {{ secrets.${name || 'NAME'} }}.`}>
          <Input mono required pattern=".*\S.*" placeholder="SHOP_TOKEN" {...bind('name')} />
        </Field>
      )}
      <Field label="Value" hint="Stored encrypted, and never shown again.">
        <Input mono required type="password" autoComplete="new-password" {...bind('value')} />
      </Field>
      <Field label="Origins" hint="It is sent to these and nowhere else, redirects included.">
        <TagInput
          value={origins}
          placeholder="https://api.example.com"
          onChange={(next) => change({ origins: next })}
        />
      </Field>
    </FormDialog>
  );
}
