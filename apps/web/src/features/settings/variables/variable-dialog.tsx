import type { Variable } from '@bridle/api';
import { asText, type Json, parseForeignJson, variableName } from '@bridle/flow';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { useLiveChange } from '../../scan/use-live-change.tsx';

const types = { text: 'Text', json: 'Number, true or false, or JSON' };

interface VariableDialogProps {
  /** The variable to change, or the name of one to add. */
  stored?: Variable;
  name?: string;
  onClose: () => void;
}

/** Adds a variable, or changes the one that is given. */
export function VariableDialog({ stored, name: wanted = '', onClose }: VariableDialogProps): ReactNode {
  const liveChange = useLiveChange();
  const { values, change, bind } = useFields({
    name: stored?.name ?? wanted,
    type: (stored && typeof stored.value !== 'string' ? 'json' : 'text') as keyof typeof types,
    text: asText(stored?.value),
  });
  const name = values.name.trim();

  async function save(): Promise<boolean> {
    const fault = variableName.safeParse(name).error?.issues[0]?.message;
    if (fault) throw new Error(`${fault}.`);
    // Pasting often brings a line break along, or a space around an address.
    const text = /^\s*https?:\/\/\S+\s*$/.test(values.text) ? values.text.trim() : values.text.replace(/\n$/, '');
    const value: Json = values.type === 'text' ? text : parseForeignJson(values.text, 'The value');
    const saved = await liveChange.make((accepting) =>
      api.call('PUT /api/variables/:name', { name, body: { value, isNew: !stored, ...accepting } }),
    );
    if (saved) await refresh('GET /api/variables', 'GET /api/variable-uses');
    return saved !== undefined;
  }

  return (
    <>
      <FormDialog
        title={stored ? `Change ${stored.name}` : 'Add a variable'}
        description={stored && 'Published flows read the new value from their next run. Runs under way keep theirs.'}
        submitLabel="Save variable"
        onSubmit={save}
        onClose={onClose}
      >
        {!stored && (
          <Field label="Name" hint={`Templates read it as {{ vars.${name || 'NAME'} }}.`}>
            <Input mono required placeholder="SHOP_URL" {...bind('name')} />
          </Field>
        )}
        <Field label="Type">
          <Segmented value={values.type} options={types} onChange={(type) => change({ type })} />
        </Field>
        <Field label="Value" hint="Viewers can read it, and runs show it. Keep a credential under Secrets.">
          <Textarea mono rows={2} {...bind('text')} />
        </Field>
      </FormDialog>
      {liveChange.dialog}
    </>
  );
}
