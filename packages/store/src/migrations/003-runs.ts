import { type Kysely, sql } from 'kysely';
import { type ColumnTypes, required } from './column-types.ts';

/** Every run writes these tables, so they have no foreign keys, and an index covers only the rows that need it. */
export async function runs({ schema }: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  await schema
    .createTable('runs')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('definition_id', 'text', required)
    .addColumn('trigger', 'text', required)
    .addColumn('flow_id', 'text')
    .addColumn('version', 'integer')
    .addColumn('key_id', 'text')
    .addColumn('customer', 'text')
    .addColumn('conversation', 'text')
    .addColumn('status', 'text', required)
    .addColumn('summary', 'text', required)
    .addColumn('credits', 'bigint', required)
    .addColumn('tokens', 'bigint', required)
    .addColumn('failed_calls', 'integer', required)
    .addColumn('started_at', 'bigint', required)
    .addColumn('ended_at', 'bigint')
    .addColumn('wakes_at', 'bigint')
    .modifyEnd(sql.raw(types.storedByKey))
    .execute();
  await schema.createIndex('runs_of_owner').on('runs').columns(['owner', 'id']).execute();
  await schema.createIndex('runs_of_flow').on('runs').columns(['flow_id', 'id']).execute();
  await schema
    .createIndex('runs_unsuccessful')
    .on('runs')
    .columns(['owner', 'status', 'id'])
    .where('status', '<>', sql.lit('succeeded'))
    .execute();
  await schema.createIndex('runs_waking').on('runs').column('wakes_at').where('wakes_at', 'is not', null).execute();

  await schema
    .createTable('run_events')
    .addColumn('run_id', 'text', required)
    .addColumn('position', 'integer', required)
    .addColumn('events', 'text', required)
    .addPrimaryKeyConstraint('run_events_key', ['run_id', 'position'])
    .execute();
  await schema
    .createTable('idempotency_keys')
    .addColumn('flow_id', 'text', required)
    .addColumn('key', 'text', required)
    .addColumn('fingerprint', 'text', required)
    .addColumn('run_id', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('idempotency_keys_key', ['flow_id', 'key'])
    .execute();

  await schema
    .createTable('ledger')
    .addColumn('id', types.serial, (column) => column.primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('run_id', 'text', required)
    .addColumn('flow_id', 'text')
    .addColumn('key_id', 'text')
    .addColumn('customer', 'text')
    .addColumn('node', 'text', required)
    .addColumn('tool', 'text', required)
    .addColumn('credits', 'integer', required)
    .addColumn('at', 'bigint', required)
    .execute();
  await schema.createIndex('ledger_of_owner').on('ledger').columns(['owner', 'id']).execute();

  await schema
    .createTable('approvals')
    .addColumn('number', types.serial, (column) => column.primaryKey())
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('owner', 'text', required)
    .addColumn('run_id', 'text', required)
    .addColumn('flow_id', 'text')
    .addColumn('kind', 'text', required)
    .addColumn('node', 'text', required)
    .addColumn('tool', 'text', required)
    .addColumn('detail', 'text')
    .addColumn('open', 'integer', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('expires_at', 'bigint')
    .addColumn('arguments', 'text', required)
    .execute();
  await schema.createIndex('approvals_open').on('approvals').columns(['owner', 'open', 'number']).execute();
}
