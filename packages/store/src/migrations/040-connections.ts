import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function connections({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('connections')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addColumn('connector', 'text', required)
    .addColumn('settings', 'text', required)
    .addColumn('destination', 'text', required)
    .addColumn('sealed_credentials', 'text', required)
    .addColumn('updated_at', 'bigint', required)
    .addPrimaryKeyConstraint('connections_key', ['owner', 'name'])
    .execute();
}
