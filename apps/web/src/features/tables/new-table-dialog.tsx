import { tableName } from '@bridle/flow/tables';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ColumnsEditor, definitionOf, draftOf } from './columns-editor.tsx';
import { type Spelling, SpellingFields } from './spelling-fields.tsx';
import { useSource } from './use-source.tsx';
import { refreshTables } from './use-tables.ts';

interface NewTableDialogProps {
  name?: string;
  onMade(name: string): unknown;
  onClose(): void;
}

export function NewTableDialog({ name: wanted = '', onMade, onClose }: NewTableDialogProps): ReactNode {
  const [typed, setName] = useState(wanted);
  const [draft, setDraft] = useState(() =>
    draftOf({ key: 'id', columns: [{ name: 'id', type: 'text' }], shared: false }),
  );
  /** The table that this dialog has made, if its file was then refused. */
  const [made, setMade] = useState<string>();
  const [spelling, setSpelling] = useState<Spelling>({});
  const { source, preview, isUnready, field } = useSource(
    'From a CSV or Excel file (optional)',
    ({ key, columns }, file) => {
      setDraft(({ shared }) => draftOf({ key: key ?? columns[0]?.name ?? '', columns, shared }));
      setName(
        (name) =>
          name ||
          file.name
            .replace(/\.\w+$/, '')
            .replace(/\W+/g, '_')
            .toLowerCase()
            .slice(0, 64),
      );
    },
  );
  const name = typed.trim();

  async function save(): Promise<void> {
    const fault = tableName.safeParse(name).error?.issues[0]?.message;
    if (fault) throw new Error(`${fault}.`);
    const definition = definitionOf(draft);
    // The file is read by its own headers. Columns get their new names once it is in.
    const asInFile = definition.columns.map(({ was, ...column }) => ({ ...column, name: was ?? column.name }));
    const keyInFile = asInFile[definition.columns.findIndex((column) => column.name === definition.key)]?.name ?? '';
    const first = source ? { ...definition, key: keyInFile, columns: asInFile } : definition;
    await api.call('PUT /api/tables/:name', { name, body: { ...first, isNew: made !== name } });
    setMade(name);
    try {
      if (source) {
        await api.call('POST /api/tables/:name/imports', {
          name,
          body: { ...source, ...spelling, ignoreOtherFields: true },
        });
        await api.call('PUT /api/tables/:name', { name, body: definition });
      }
    } finally {
      await refreshTables();
    }
    await onMade(name);
  }

  return (
    <FormDialog
      isLong
      title="New table"
      submitLabel="Create table"
      submitButton={{ disabled: isUnready }}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <Input mono required placeholder="invoices" disabled={made !== undefined} value={typed} onText={setName} />
      </Field>
      {field}
      {preview?.key === null && (
        <Notice tone="waiting">
          Choose as the key a column that differs in every row. If the file has none, add one that numbers its rows.
        </Notice>
      )}
      <ColumnsEditor value={draft} onChange={setDraft} />
      {source && <SpellingFields columns={draft.columns} value={spelling} onChange={setSpelling} />}
    </FormDialog>
  );
}
