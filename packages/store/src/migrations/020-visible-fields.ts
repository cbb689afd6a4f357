import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function visibleFields({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('visible_fields')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addPrimaryKeyConstraint('visible_fields_key', ['owner', 'name'])
    .execute();
}
