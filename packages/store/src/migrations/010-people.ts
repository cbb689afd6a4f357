import { type Kysely, sql } from 'kysely';
import { required } from './column-types.ts';

export async function people({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .alterTable('owners')
    .addColumn('disabled', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .alterTable('providers')
    .addColumn('shared', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .createIndex('shared_providers')
    .unique()
    .on('providers')
    .column('name')
    .where(sql.ref('shared'), '=', 1)
    .execute();
  await schema
    .createTable('account_links')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('email', 'text', (column) => column.notNull().unique())
    .addColumn('kind', 'text', required)
    .addColumn('admin', 'integer', required)
    .addColumn('credits', 'bigint')
    .addColumn('created_by', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('expires_at', 'bigint', required)
    .execute();
}
