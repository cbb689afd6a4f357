import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function removals({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('owners').addColumn('purge_at', 'bigint').execute();
  await schema.alterTable('account_links').addColumn('workspace', 'text').execute();
  await schema.alterTable('account_links').addColumn('role', 'text').execute();
  await schema
    .createTable('removed_people')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('email', 'text', required)
    .addColumn('removed_at', 'bigint', required)
    .execute();
  // Without these, each batch of a deleted workspace's rows would read those of all the others.
  await schema.createIndex('definitions_by_owner').on('definitions').column('owner').execute();
  await schema.createIndex('downloads_by_owner').on('downloads').column('owner').execute();
  await schema.createIndex('flow_versions_by_definition').on('flow_versions').column('definition_id').execute();
}
