import { type Kysely, sql } from 'kysely';
import { required } from './column-types.ts';

export async function usage({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('usage')
    .addColumn('owner', 'text', required)
    .addColumn('hour', 'bigint', required)
    .addColumn('flow_id', 'text', required)
    .addColumn('key_id', 'text', required)
    .addColumn('customer', 'text', required)
    .addColumn('node', 'text', required)
    .addColumn('tool', 'text', required)
    .addColumn('credits', 'bigint', required)
    .addColumn('tokens', 'bigint', required)
    .addColumn('runs', 'bigint', required)
    .addColumn('failures', 'bigint', required)
    .addColumn('milliseconds', 'bigint', required)
    .addPrimaryKeyConstraint('usage_key', ['owner', 'hour', 'flow_id', 'key_id', 'customer', 'node', 'tool'])
    .execute();
  await schema
    .createIndex('usage_of_customer')
    .on('usage')
    .columns(['owner', 'customer', 'hour'])
    .where('customer', '<>', sql.lit(''))
    .execute();
  await schema
    .createTable('budgets')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('scope', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('body', 'text', required)
    .addPrimaryKeyConstraint('budgets_key', ['owner', 'scope', 'subject'])
    .execute();
}
