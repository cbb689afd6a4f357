import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function flows({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('flows')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('slug', 'text')
    .addColumn('name', 'text', required)
    .addColumn('draft_id', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('live_version', 'integer')
    .addColumn('latest_version', 'integer')
    .addColumn('updated_at', 'bigint', required)
    .addColumn('draft', 'text', required)
    .addUniqueConstraint('flows_slug', ['owner', 'slug'])
    .execute();
  await schema
    .createTable('definitions')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('body', 'text', required)
    .execute();
  await schema
    .createTable('flow_versions')
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addColumn('version', 'integer', required)
    .addColumn('definition_id', 'text', (column) => column.notNull().references('definitions.id'))
    .addColumn('note', 'text')
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('flow_versions_key', ['flow_id', 'version'])
    .execute();
}
