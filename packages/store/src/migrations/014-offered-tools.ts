import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function offeredTools({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('offered_tools')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addPrimaryKeyConstraint('offered_tools_key', ['owner', 'name'])
    .execute();

  await schema
    .createTable('key_tools')
    .addColumn('key_id', 'text', (column) => column.notNull().references('api_keys.id'))
    .addColumn('name', 'text', required)
    .addPrimaryKeyConstraint('key_tools_key', ['key_id', 'name'])
    .execute();
}
