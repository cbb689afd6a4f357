import type { Sent } from '@bridle/api';
import { columnName, type TableColumn, type TableDefinition } from '@bridle/flow/tables';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { AddButton } from '../../ui/add-button.tsx';
import { Checkbox } from '../../ui/checkbox.tsx';
import { Field } from '../../ui/field.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Input } from '../../ui/input.tsx';
import { Select } from '../../ui/select.tsx';
import { typeLabels } from './cell-text.ts';

/** A definition while it is edited. `was` is a column's stored name. */
export interface ColumnsDraft {
  columns: (TableColumn & { was?: string; isKey?: boolean; isAdded?: boolean })[];
  shared: boolean;
}

export function draftOf({ key, columns, shared }: Omit<TableDefinition, 'name'>): ColumnsDraft {
  return { columns: columns.map((column) => ({ ...column, was: column.name, isKey: column.name === key })), shared };
}

/** It throws what is wrong with a name. A new column that was left without one is left out. */
export function definitionOf({ columns: all, shared }: ColumnsDraft): Sent<'PUT /api/tables/:name', 'body'> {
  const named = all.filter(({ name, was, isKey }) => name.trim() || was || isKey);
  const columns = named.map(({ name, type, indexed, was }) => ({ name: name.trim(), type, indexed, was }));
  for (const { name } of columns) {
    const fault = name ? columnName.safeParse(name).error?.issues[0]?.message : 'Each column needs a name';
    if (fault) throw new Error(`${fault}.`);
  }
  return { key: named.find(({ isKey }) => isKey)?.name.trim() ?? '', columns, shared };
}

interface ColumnsEditorProps {
  value: ColumnsDraft;
  onChange(value: ColumnsDraft): void;
  /** The key and the stored columns' types then stay as they are. */
  hasRows?: boolean;
}

const layout = 'grid grid-cols-[minmax(0,1fr)_8rem_2.5rem_3.25rem_1.75rem] items-center gap-1.5';

export function ColumnsEditor({ value, onChange, hasRows }: ColumnsEditorProps): ReactNode {
  const { columns, shared } = value;
  const setColumns = (next: ColumnsDraft['columns']): void => onChange({ columns: next, shared });
  return (
    <>
      <div className="grid gap-1.5">
        <div aria-hidden className={`${layout} text-sm font-medium text-text-2`}>
          <span>Column</span>
          <span>Type</span>
          <span className="text-center">Key</span>
          <span className="text-center">Indexed</span>
        </div>
        {[...columns.entries()].map(([index, column]) => {
          const change = (part: Partial<typeof column>): void =>
            setColumns(columns.with(index, { ...column, ...part }));
          const isJson = column.type === 'json';
          return (
            <fieldset key={index} aria-label={`Column ${index + 1}`} className={layout}>
              <Input
                mono
                aria-label="Name"
                autoFocus={column.isAdded}
                value={column.name}
                onText={(name) => change({ name })}
              />
              <Select
                aria-label="Type"
                disabled={hasRows && column.was !== undefined}
                value={column.type}
                options={typeLabels}
                onChange={(type) => change({ type, indexed: type === 'json' ? undefined : column.indexed })}
              />
              <input
                type="radio"
                name="key"
                aria-label="Key"
                className="size-4 justify-self-center accent-primary"
                disabled={hasRows || isJson}
                checked={column.isKey === true}
                onChange={() => setColumns(columns.map((each) => ({ ...each, isKey: each === column })))}
              />
              <span className="flex justify-center">
                <Checkbox
                  aria-label="Indexed"
                  disabled={column.isKey || isJson}
                  checked={column.isKey === true || column.indexed === true}
                  onChange={(indexed) => change({ indexed })}
                />
              </span>
              <IconButton
                icon={X}
                label="Remove the column"
                disabled={column.isKey}
                onClick={() => setColumns(columns.toSpliced(index, 1))}
              />
            </fieldset>
          );
        })}
        <AddButton variant="ghost" onClick={() => setColumns([...columns, { name: '', type: 'text', isAdded: true }])}>
          Add a column
        </AddButton>
        <p className="text-sm text-text-3">
          No two rows have the same key. Index a column that flows find rows by, if the table will be large.
        </p>
      </div>
      <Field
        label="In a customer’s run"
        hint={
          shared
            ? 'Every run finds and changes the same rows, whoever its customer is.'
            : 'Rows that it adds are that customer’s alone. It also finds those that belong to nobody.'
        }
      >
        <Select
          value={shared ? 'shared' : 'own'}
          options={{ own: 'Each customer has their own rows', shared: 'All rows are shared' }}
          onChange={(choice) => onChange({ columns, shared: choice === 'shared' })}
        />
      </Field>
    </>
  );
}
