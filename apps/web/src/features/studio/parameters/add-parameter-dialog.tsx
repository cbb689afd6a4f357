import type { AddedField } from '@bridle/api';
import type { ReactNode } from 'react';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { useStudio } from '../draft/studio-context.ts';

const places = [
  { value: 'header', label: 'Header', example: 'X-Api-Version' },
  { value: 'query', label: 'Query parameter', example: 'limit' },
  { value: 'body', label: 'Body field', example: 'address.city' },
] as const;

/** Adds a header, a query parameter or a body field, and selects its row. */
export function AddParameterDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { queue, find } = useStudio();
  const { values, change, bind } = useFields<AddedField>({ in: 'header', name: '', value: '' });

  async function add(): Promise<void> {
    const ids = (): Set<string> => new Set(queue.store.getState().draft.parameters.map(({ id }) => id));
    const before = ids();
    await queue.edit({ add: [values] });
    void refresh('GET /api/secrets');
    onClose();
    find([...ids().difference(before)]);
  }

  const inJson = values.in === 'body' ? ' In JSON, 12 is a number and "12" is text.' : '';
  return (
    <FormDialog
      title="Add a parameter"
      description="Its class is guessed as for a pasted one, and you can change it. A credential goes to the vault."
      submitLabel="Add"
      onSubmit={add}
      onClose={onClose}
    >
      <Segmented aria-label="Add to" value={values.in} options={places} onChange={(place) => change({ in: place })} />
      <Field label="Name">
        <Input mono required placeholder={places.find(({ value }) => value === values.in)?.example} {...bind('name')} />
      </Field>
      <Field label="Value" hint={`What is sent, or an example of it.${inJson}`}>
        <Input mono {...bind('value')} />
      </Field>
    </FormDialog>
  );
}
