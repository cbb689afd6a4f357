import { type FlowFile, parseJson } from '@bridle/flow';
import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { draftFacts, triggerKindsColumn } from '../owned/flow-facts.ts';
import type { Database } from '../tables.ts';

const startingAs =
  (value: string | number) =>
  (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
    column.notNull().defaultTo(value);

/** Tags, who last edited a draft, and what the list of flows shows of each file. */
export async function flowList(unknown: Kysely<unknown>): Promise<void> {
  const database = unknown as Database;
  const flows = database.schema.alterTable('flows');
  await flows.addColumn('updated_by', 'text').execute();
  await flows.addColumn('description', 'text').execute();
  await flows.addColumn('node_count', 'integer', startingAs(0)).execute();
  await flows.addColumn('is_scripted', 'integer', startingAs(0)).execute();
  await flows.addColumn('search_text', 'text', startingAs('')).execute();
  await flows.addColumn('tags', 'text', startingAs('')).execute();
  await flows.addColumn('tags_search_text', 'text', startingAs('')).execute();
  await database.schema.alterTable('flow_versions').addColumn('trigger_kinds', 'text', startingAs('[]')).execute();
  await database.schema.createIndex('flows_by_update').on('flows').columns(['owner', 'updated_at', 'id']).execute();

  // Until now, only an account itself could edit its flows.
  await sql`update flows set updated_by = "user".email from "user" where "user".id = flows.owner`.execute(database);
  // One file at a time, as any may be large.
  for (const { id } of await database.selectFrom('flows').select('id').where('slug', 'is not', null).execute()) {
    const { draft } = await database.selectFrom('flows').select('draft').where('id', '=', id).executeTakeFirstOrThrow();
    await database
      .updateTable('flows')
      .set(draftFacts(parseJson<FlowFile>(draft)))
      .where('id', '=', id)
      .execute();
  }
  const versions = database.selectFrom('flow_versions').select(['flow_id', 'version', 'definition_id']);
  for (const { definition_id, ...key } of await versions.execute()) {
    const definition = database.selectFrom('definitions').select('body').where('id', '=', definition_id);
    const { body } = await definition.executeTakeFirstOrThrow();
    await database
      .updateTable('flow_versions')
      .set({ trigger_kinds: triggerKindsColumn(parseJson<FlowFile>(body)) })
      .where((is) => is.and(key))
      .execute();
  }
}
