import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function processes({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('processes')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('expires_at', 'bigint', required)
    .execute();
  await schema.alterTable('runs').addColumn('holder', 'text').execute();
  await schema.createIndex('runs_held').on('runs').column('holder').where('holder', 'is not', null).execute();
}
