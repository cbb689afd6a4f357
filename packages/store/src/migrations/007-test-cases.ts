import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function testCases({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('test_cases')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addColumn('customer', 'text')
    .addColumn('created_at', 'bigint', required)
    .addColumn('body', 'text', required)
    .execute();
  await schema.createIndex('test_cases_of_flow').on('test_cases').column('flow_id').execute();
}
