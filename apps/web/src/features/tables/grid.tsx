import type { Table, TableRow } from '@bridle/api';
import { asText, type Json } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { KeyRound } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode } from 'react';
import { api } from '../../api.ts';
import { Chip } from '../../ui/chip.tsx';
import { ClassChip } from '../../ui/class-chip.tsx';
import { RemoveButton } from '../../ui/remove-button.tsx';
import { useRefusal } from '../workspaces/use-workspace.ts';
import { typeLabels } from './cell-text.ts';
import { GridCell } from './grid-cell.tsx';
import { refreshTables } from './use-tables.ts';

const steps: Record<string, [rows: number, cells: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function moveFocus(event: KeyboardEvent<HTMLTableElement>): void {
  const step = steps[event.key];
  const cell = (event.target as Element).closest('td');
  if (!step || !cell) return;
  const row = event.currentTarget.rows[(cell.parentElement as HTMLTableRowElement).rowIndex + step[0]];
  row?.cells[cell.cellIndex + step[1]]?.querySelector('button')?.focus();
  event.preventDefault();
}

interface GridRowProps extends Pick<Table, 'name' | 'columns'> {
  keyName: string;
  item: TableRow;
  mayEdit: boolean;
}

const GridRow = memo(function GridRow({ name, columns, keyName, item, mayEdit }: GridRowProps): ReactNode {
  const { row, testRun } = item;
  const key = { [keyName]: row[keyName] as Json };
  const customer = item.customer ?? undefined;

  // Only the one cell is sent, so that what others have changed in the row stays.
  async function save(column: string, cell: Json): Promise<void> {
    const body = { rows: [{ ...key, [column]: cell }], customer, only: 'existing' as const };
    await api.call('POST /api/tables/:name/rows', { name, body });
    await refreshTables();
  }

  async function remove(): Promise<void> {
    await api.call('DELETE /api/tables/:name/rows', { name, query: { where: JSON.stringify(key), customer } });
    await refreshTables();
  }

  return (
    <tr className={`border-b ${testRun ? 'bg-waiting-bg' : 'hover:bg-surface-sunken'}`}>
      {columns.map((column) => (
        <GridCell
          key={column.name}
          column={column}
          cell={row[column.name]}
          onSave={mayEdit && column.name !== keyName ? (cell) => save(column.name, cell) : undefined}
        />
      ))}
      <td className="w-full px-2 align-top">
        <div className="flex h-8 items-center gap-1.5">
          <RemoveButton
            needs="publish"
            verb="Delete"
            name={`the row ${asText(row[keyName]).slice(0, 60)}`}
            consequence="Flows will no longer find it, and its key will count as new."
            onConfirm={remove}
          />
          {customer && <ClassChip kind="customer">{customer}</ClassChip>}
          {testRun && (
            <Link to="/runs/$runId" params={{ runId: testRun }} className="flex">
              <Chip tone="waiting">Test run</Chip>
            </Link>
          )}
        </div>
      </td>
    </tr>
  );
});

const head =
  'sticky top-0 z-1 h-8 bg-surface-sunken px-2 text-sm font-medium shadow-[inset_0_-1px_var(--color-border)]';

export function Grid({ table, rows }: { table: Table; rows: TableRow[] }): ReactNode {
  const { name, key, columns } = table;
  const mayEdit = useRefusal('publish') === undefined;
  return (
    <table aria-label="Rows" className="w-full bg-surface text-left whitespace-nowrap" onKeyDown={moveFocus}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.name} scope="col" className={`${head} min-w-36 border-r`}>
              {column.name === key && <KeyRound aria-label="Key" className="mr-1 inline size-3 text-text-3" />}
              {column.name}
              <span className="ml-1.5 text-xs font-normal text-text-3">{typeLabels[column.type]}</span>
            </th>
          ))}
          <th scope="col" className={head}>
            <span className="sr-only">Actions and marks</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((item) => (
          <GridRow
            key={JSON.stringify([item.customer, item.row[key]])}
            name={name}
            columns={columns}
            keyName={key}
            item={item}
            mayEdit={mayEdit}
          />
        ))}
      </tbody>
    </table>
  );
}
