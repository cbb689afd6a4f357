import { type BuiltInArguments, type Json, type JsonObject, limits, mapYielding, refusal } from '@bridle/flow';
import { readWhere, rowReader } from '@bridle/flow/tables';
import { invalidArguments } from '../../failures.ts';
import type { GivenRows, OpenTable } from '../../needs/tables.ts';
import { type Send, type ToolBehaviour, type ToolContext, withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

type Context = ToolContext<'tables'>;

const inReplay: Send = () => null;

function assertHasCondition(where: JsonObject, remedy = ''): void {
  if (Object.keys(where).length === 0) throw invalidArguments(`where has no condition.${remedy}`);
}

/** A change that was made already is answered as it was then, whatever has become of the table. */
function changing<Arguments extends { table: string }>(
  prepare: (table: OpenTable, values: Arguments, context: Context) => Send | Promise<Send>,
): ToolBehaviour<Arguments> {
  return withNeeds(['tables'], async (values: Arguments, context) => {
    const earlier = await context.earlierResult();
    if (earlier !== undefined) return () => earlier;
    const table = await context.openTable(values.table);
    return table ? prepare(table, values, context) : inReplay;
  });
}

async function checkedRows(
  { definition }: OpenTable,
  { rows: given, ignoreOtherFields }: BuiltInArguments<'table_save'>,
  { customerFields: [field] }: Context,
): Promise<GivenRows> {
  if (definition.shared && field !== undefined) {
    const detail = `"${definition.name}" is shared, so other customers’ runs would read customer.${field}. Keep it in a table that is not.`;
    throw refusal('not_allowed', detail);
  }
  const rows: Json[] = Array.isArray(given) ? given : [given];
  if (rows.length > limits.rowsPerCall)
    throw refusal('too_large', `These are ${rows.length} rows, and one call takes at most ${limits.rowsPerCall}.`);
  const read = rowReader(definition, ignoreOtherFields);
  await mapYielding(rows, (row, index) => void read(row, Array.isArray(given) ? `rows[${index}]` : 'rows'));
  return { rows, ignoreOtherFields };
}

export const tableFind: BuiltIn<'table_find'> = withNeeds(['tables'], async (values, context) => {
  const { where = {}, limit } = values;
  if (!context.asksForAllRows) assertHasCondition(where, ' To find every row, the flow’s author leaves where out.');
  const table = await context.openTable(values.table);
  if (!table) return inReplay;
  readWhere(table.definition, where);
  return async () => ({ rows: await table.find(where, limit) });
});

export const tableSave: BuiltIn<'table_save'> = changing(async (table, values, context) => {
  const rows = await checkedRows(table, values, context);
  return () => table.save(rows);
});

export const tableAddNew: BuiltIn<'table_add_new'> = changing(async (table, values, context) => {
  const rows = await checkedRows(table, values, context);
  return () => table.addNew(rows);
});

export const tableDelete: BuiltIn<'table_delete'> = changing((table, { where }) => {
  assertHasCondition(where);
  readWhere(table.definition, where);
  return () => table.delete(where);
});
