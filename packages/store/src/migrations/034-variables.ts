import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function variables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('variables')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addColumn('value', 'text', required)
    .addColumn('updated_by', 'text', required)
    .addColumn('updated_at', 'bigint', required)
    .addPrimaryKeyConstraint('variables_key', ['owner', 'name'])
    .execute();
}
