import { BridleError, limits } from '@bridle/flow';
import { columnsFault, type TableColumn } from '@bridle/flow/tables';
import { keyColumnOf, type StoredColumn, type StoredDefinition, type StoredTable } from './stored-table.ts';

export interface WantedTable {
  key: string;
  /** `was` is the name that a column had. */
  columns: (TableColumn & { was?: string })[];
  shared?: boolean;
  removeColumns?: boolean;
}

function inUse(detail: string): never {
  throw new BridleError('table_has_rows', detail);
}

/** What a table's definition becomes. It refuses a change that would lose cells, or make them mean something else. */
export function redefine(wanted: WantedTable, table: StoredTable | undefined): StoredDefinition {
  const fault = columnsFault(wanted);
  if (fault) throw new BridleError('invalid_request', fault);
  if (wanted.columns.length > limits.columnsPerTable)
    throw new BridleError('invalid_request', `A table has at most ${limits.columnsPerTable} columns.`);
  const hasRows = table !== undefined && table.rowCount + table.testChanges > 0;
  const left = new Map(table?.columns.map((column) => [column.name, column]));
  const take = (name: string | undefined): StoredColumn | undefined => {
    const column = name === undefined ? undefined : left.get(name);
    if (column) left.delete(column.name);
    return column;
  };
  // Renames first, so that a new column can have the name that another had.
  const renamed = wanted.columns.map(({ was }) => take(was));
  const taken = new Set([...(table?.columns.map(({ slot }) => slot) ?? []), ...(table?.removedSlots ?? [])]);
  let free = 0;

  const columns = wanted.columns.map(({ name, type, indexed: asked }, index): StoredColumn => {
    const before = renamed[index] ?? take(name);
    if (hasRows && before && before.type !== type)
      inUse(
        `"${name}" holds ${before.type}, and the table has rows. Add a column of the other type, or empty the table.`,
      );
    while (taken.has(free)) free++;
    const indexed = (asked && name !== wanted.key) || undefined;
    const isIndexing = indexed && hasRows && before && (!before.indexed || before.isIndexing);
    return { name, type, indexed, slot: before?.slot ?? free++, isIndexing: isIndexing || undefined };
  });
  const removed = hasRows ? [...left.values()] : [];
  const definition = {
    key: wanted.key,
    columns,
    shared: wanted.shared ?? table?.shared ?? false,
    removedSlots: [...(table?.removedSlots ?? []), ...removed.map(({ slot }) => slot)],
  };
  if (hasRows && keyColumnOf(definition).slot !== keyColumnOf(table).slot)
    inUse(`The key is "${table.key}", and cannot change while the table has rows.`);
  if (removed.length > 0 && !wanted.removeColumns) {
    const names = removed.map(({ name }) => `"${name}"`).join(', ');
    inUse(
      `This would delete all that is in ${names}. To do so, set removeColumns. To rename a column, give its old name as was.`,
    );
  }
  return definition;
}
