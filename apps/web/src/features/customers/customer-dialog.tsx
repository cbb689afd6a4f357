import type { CustomerSummary } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { AddButton } from '../../ui/add-button.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { toast } from '../../ui/toast.tsx';
import type { Readers } from '../settings/secrets/use-vault-readers.ts';
import { type FieldEntry, fieldChanges, lackingFields } from './field-changes.ts';
import { AddedField, ListedField } from './field-rows.tsx';
import { isStored } from './is-stored.ts';

interface CustomerDialogProps {
  stored?: CustomerSummary;
  needs: Readers | undefined;
  onClose: () => void;
}

/** Adds a customer, or changes single fields of the one that is given. */
export function CustomerDialog({ stored, needs, onClose }: CustomerDialogProps): ReactNode {
  const [typedId, setTypedId] = useState('');
  const [edits, setEdits] = useState(new Map<string, string | null>());
  const [added, setAdded] = useState<FieldEntry[]>([]);
  const id = stored?.id ?? typedId.trim();
  const fields = stored?.fields ?? [];
  const listed = [...fields, ...lackingFields(fields, needs)].map((name) => ({
    name,
    value: edits.has(name) ? (edits.get(name) ?? null) : '',
  }));

  async function save(): Promise<void> {
    const body = { fields: fieldChanges(listed, added) };
    if (!stored && (await isStored(id))) {
      throw new Error(`There is already a customer "${id}". Edit that one, or choose another id.`);
    }
    await api.call(stored ? 'PATCH /api/customers/:id' : 'PUT /api/customers/:id', { id, body });
    await refresh('GET /api/customers');
    toast(`Saved ${id}`);
  }

  return (
    <FormDialog
      title={stored ? `Edit ${id}` : 'Add a customer'}
      description={`Values are stored encrypted, and never shown again.${stored ? ' A field left empty keeps its value.' : ''}`}
      submitLabel="Save customer"
      onSubmit={save}
      // Only the answer may have been lost, or another tab may have added or deleted the customer.
      onError={() => void refresh('GET /api/customers')}
      onClose={onClose}
    >
      {!stored && (
        <Field label="Id" hint="What callers send in Bridle-Customer. Tools read it as customer.id.">
          <Input mono required pattern=".*\S.*" placeholder="cus_48213" value={typedId} onText={setTypedId} />
        </Field>
      )}
      <fieldset className="grid min-w-0 grid-cols-1 gap-2">
        <legend className="mb-1 text-sm font-medium text-text-2">Fields</legend>
        {listed.map((entry) => (
          <ListedField
            key={entry.name}
            {...entry}
            isStored={fields.includes(entry.name)}
            tools={needs?.get(entry.name)}
            onChange={(value) => setEdits(new Map(edits).set(entry.name, value))}
          />
        ))}
        {added.map((entry, index) => (
          <AddedField
            key={index}
            entry={entry}
            number={index + 1}
            onChange={(next) => setAdded(added.with(index, next))}
            onRemove={() => setAdded(added.toSpliced(index, 1))}
          />
        ))}
        <AddButton onClick={() => setAdded([...added, { name: '', value: '' }])}>Add field</AddButton>
      </fieldset>
    </FormDialog>
  );
}
