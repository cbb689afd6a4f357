import type { Table } from '@bridle/api';
import { columnFor } from '@bridle/flow/tables';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { plural } from '../../format.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { toast } from '../../ui/toast.tsx';
import { type Spelling, SpellingFields } from './spelling-fields.tsx';
import { useSource } from './use-source.tsx';
import { refreshTables } from './use-tables.ts';

export function ImportDialog({ table, onClose }: { table: Table; onClose(): void }): ReactNode {
  const [spelling, setSpelling] = useState<Spelling>({});
  const { source, preview, field } = useSource('CSV or Excel file');
  const others = preview?.columns.filter(({ name }) => !columnFor(table.columns, name)).map(({ name }) => name) ?? [];

  async function save(): Promise<void> {
    if (!source) return;
    const body = { ...source, ...spelling, ignoreOtherFields: others.length > 0 };
    const { saved } = await api
      .call('POST /api/tables/:name/imports', { name: table.name, body })
      .finally(refreshTables);
    toast(`Imported ${plural(saved, 'row')}`);
  }

  return (
    <FormDialog
      title={`Import into ${table.name}`}
      description={`Columns are matched by their headers. A row whose ${table.key} is there already is changed, and others are added.`}
      submitLabel="Import"
      submitButton={{ disabled: !source }}
      onSubmit={save}
      onClose={onClose}
    >
      {field}
      {others.length > 0 && (
        <Notice tone="waiting">These are not columns of the table, and will be left out: {others.join(', ')}.</Notice>
      )}
      {source && <SpellingFields columns={table.columns} value={spelling} onChange={setSpelling} />}
    </FormDialog>
  );
}
