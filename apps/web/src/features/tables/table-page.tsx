import type { Table } from '@bridle/api';
import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { Columns3, Download, Plus, Trash2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { plural } from '../../format.ts';
import { refreshing } from '../../query-client.ts';
import { refresh } from '../../shell/refresh.ts';
import { ButtonAnchor } from '../../ui/button-link.tsx';
import { Chip } from '../../ui/chip.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useApi } from '../../use-api.ts';
import { ColumnsDialog } from './columns-dialog.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { RowDialog } from './row-dialog.tsx';
import { RowsView } from './rows-view.tsx';

function Actions({ table }: { table: Table }): ReactNode {
  const { name, rowCount } = table;
  const navigate = useNavigate();

  async function remove(): Promise<void> {
    await api.call('DELETE /api/tables/:name', { name });
    await refresh('GET /api/tables');
    await navigate({ to: '/tables' });
  }

  return (
    <>
      <ConfirmButton
        danger
        button={{ iconOnly: Trash2, label: 'Delete the table', needs: 'publish' }}
        title={`Delete ${name}?`}
        description={`Its ${plural(rowCount, 'row')} will be gone for good.`}
        confirmLabel="Delete table"
        onConfirm={remove}
      />
      {Object.entries({ csv: 'CSV', xlsx: 'Excel' }).map(([format, label]) => (
        <ButtonAnchor
          key={format}
          download
          icon={Download}
          aria-label={`Export as ${label}`}
          href={`/api/tables/${name}/export?format=${format}`}
        >
          {label}
        </ButtonAnchor>
      ))}
      <DialogButton needs="publish" icon={Upload} label="Import">
        {(close) => <ImportDialog table={table} onClose={close} />}
      </DialogButton>
      <DialogButton needs="publish" icon={Columns3} label="Columns">
        {(close) => <ColumnsDialog table={table} onClose={close} />}
      </DialogButton>
      <DialogButton needs="publish" variant="primary" icon={Plus} label="Add row">
        {(close) => <RowDialog table={table} onClose={close} />}
      </DialogButton>
    </>
  );
}

export function TablePage(): ReactNode {
  const { name } = useParams({ from: '/shell/tables/$name' });
  const query = useApi('GET /api/tables/:name', { name }, { ...refreshing, gcTime: 0 });
  const { data: table } = query;
  return (
    <Page
      layout="full"
      title={name}
      breadcrumb={<Link to="/tables">Tables</Link>}
      meta={table?.shared && <Chip title="Every customer’s run finds and changes the same rows">Shared</Chip>}
      actions={table && <Actions table={table} />}
    >
      <QueryBoundary query={query}>{(found) => <RowsView key={found.name} table={found} />}</QueryBoundary>
    </Page>
  );
}
