import type { Table } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { Select } from '../../ui/select.tsx';
import { toast } from '../../ui/toast.tsx';
import { placeholders, typedCell, typeLabels } from './cell-text.ts';
import { refreshTables } from './use-tables.ts';

/** Adds a row. */
export function RowDialog({ table, onClose }: { table: Table; onClose(): void }): ReactNode {
  const [texts, setTexts] = useState(new Map<string, string>());
  const [customer, setCustomer] = useState('');

  async function save(): Promise<void> {
    const row = Object.fromEntries(
      table.columns.map((column) => [column.name, typedCell(column, texts.get(column.name) ?? '')]),
    );
    const body = { rows: [row], only: 'new' as const, customer: customer.trim() || undefined };
    await api.call('POST /api/tables/:name/rows', { name: table.name, body });
    await refreshTables();
    toast('Row added');
  }

  return (
    <FormDialog isLong title={`Add a row to ${table.name}`} submitLabel="Add row" onSubmit={save} onClose={onClose}>
      {table.columns.map(({ name, type }) => {
        const value = texts.get(name) ?? '';
        const set = (text: string): void => setTexts(new Map(texts).set(name, text));
        return (
          <Field key={name} label={name} hint={name === table.key && `The key. ${typeLabels[type]}.`}>
            {type === 'boolean' ? (
              <Select value={value} options={[{ value: '', label: 'Empty' }, 'true', 'false']} onChange={set} />
            ) : (
              <Input
                mono={type !== 'text'}
                required={name === table.key}
                placeholder={placeholders[type]}
                value={value}
                onText={set}
              />
            )}
          </Field>
        );
      })}
      {!table.shared && (
        <Field label="Customer (optional)" hint="With an id here, only that customer’s runs find the row.">
          <Input mono maxLength={255} value={customer} onText={setCustomer} />
        </Field>
      )}
    </FormDialog>
  );
}
