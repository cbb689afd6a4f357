import { type Kysely, sql } from 'kysely';

/**
 * Gives each tool an id that outlasts a rename, by which a promotion finds its copy in another workspace, and each
 * version a place for the workspace that it was promoted from.
 */
export async function promotions(database: Kysely<unknown>): Promise<void> {
  await database.schema
    .alterTable('tool_versions')
    .addColumn('tool_id', 'text', (column) => column.notNull().defaultTo(''))
    .execute();
  await sql`update tool_versions set tool_id = owner || '/' || name`.execute(database);
  for (const table of ['tool_versions', 'flow_versions'])
    await database.schema.alterTable(table).addColumn('promoted_from', 'text').execute();
}
