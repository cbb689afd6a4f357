import type { Table } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Checkbox } from '../../ui/checkbox.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { ColumnsEditor, definitionOf, draftOf } from './columns-editor.tsx';
import { refreshTables } from './use-tables.ts';

export function ColumnsDialog({ table, onClose }: { table: Table; onClose(): void }): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(table));
  const [agreedTo, setAgreedTo] = useState('');
  const hasRows = table.rowCount + table.testChanges > 0;
  // By the table as it is now, since somebody may have added a column meanwhile.
  const removed = table.columns
    .filter(
      ({ name }) => hasRows && !draft.columns.some((column) => column.was === name || column.name.trim() === name),
    )
    .map(({ name }) => name)
    .join(', ');

  async function save(): Promise<void> {
    const body = { ...definitionOf(draft), removeColumns: removed !== '' };
    await api.call('PUT /api/tables/:name', { name: table.name, body });
    await refreshTables();
  }

  return (
    <FormDialog
      isLong
      title={`Columns of ${table.name}`}
      description="A flow that names a column fails once that is renamed or removed, until you change the flow too."
      submitLabel="Save columns"
      submitButton={{ disabled: removed !== '' && agreedTo !== removed }}
      onSubmit={save}
      onClose={onClose}
    >
      <ColumnsEditor value={draft} onChange={setDraft} hasRows={hasRows} />
      {removed && (
        <Checkbox
          label={`Delete all that is in ${removed}`}
          checked={agreedTo === removed}
          onChange={(isAgreed) => setAgreedTo(isAgreed ? removed : '')}
        />
      )}
    </FormDialog>
  );
}
