import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function tools({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('tool_versions')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('created_by', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('definition', 'text', required)
    .addPrimaryKeyConstraint('tool_versions_key', ['owner', 'name', 'version'])
    .execute();
  await schema.alterTable('runs').addColumn('dependencies_id', 'text').execute();
}
