import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { required } from './column-types.ts';

const fromZero = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo(0);

export async function schedules({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('schedules')
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addColumn('id', 'text', required)
    .addColumn('owner', 'text', required)
    .addColumn('next_at', 'bigint')
    .addColumn('due_at', 'bigint')
    .addColumn('obstacle', 'text')
    .addColumn('last_at', 'bigint')
    .addColumn('last_run_id', 'text')
    .addColumn('body', 'text', required)
    .addPrimaryKeyConstraint('schedules_key', ['flow_id', 'id'])
    .execute();
  await schema.createIndex('schedules_due').on('schedules').column('due_at').execute();

  await schema
    .createTable('schedule_misses')
    .addColumn('flow_id', 'text', required)
    .addColumn('scheduled_at', 'bigint', required)
    .addColumn('schedule_id', 'text', required)
    .addColumn('owner', 'text', required)
    .addColumn('count', 'integer', required)
    .addColumn('reason', 'text', required)
    .addColumn('detail', 'text', required)
    .addPrimaryKeyConstraint('schedule_misses_key', ['flow_id', 'schedule_id', 'scheduled_at'])
    .execute();

  await schema
    .createTable('alerts')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('flow_id', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('channel', 'text', required)
    .addColumn('target', 'text', required)
    .addColumn('pending', 'bigint', fromZero)
    .addColumn('claimed', 'bigint', fromZero)
    .addColumn('told', 'bigint', fromZero)
    .addColumn('told_at', 'bigint')
    .addColumn('last_run_id', 'text')
    .addColumn('failing_since', 'bigint')
    .addColumn('failure', 'text')
    .addColumn('events', 'text', (column) => column.notNull().defaultTo(''))
    .execute();
  await schema.createIndex('alerts_of_flow').on('alerts').columns(['flow_id', 'kind']).execute();
  await schema
    .createIndex('alerts_pending')
    .on('alerts')
    .columns(['owner', 'channel', 'target'])
    .where(sql.ref('pending'), '>', sql.lit(0))
    .execute();

  await schema
    .createTable('alert_recipients')
    .addColumn('owner', 'text', required)
    .addColumn('channel', 'text', required)
    .addColumn('target', 'text', required)
    .addColumn('free_at', 'bigint', required)
    .addColumn('quiet', 'bigint', required)
    .addColumn('quiet_until', 'bigint', required)
    .addPrimaryKeyConstraint('alert_recipients_key', ['owner', 'channel', 'target'])
    .execute();
}
