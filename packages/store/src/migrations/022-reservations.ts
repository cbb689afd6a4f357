import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function reservations({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('reservations')
    .addColumn('owner', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('run_id', 'text')
    .addColumn('holder', 'text')
    .addColumn('flow_ids', 'text', required)
    .addColumn('key_id', 'text')
    .addColumn('customer', 'text')
    .addColumn('tokens', 'bigint', required)
    .addColumn('input', 'bigint', required)
    .addColumn('output', 'bigint', required)
    .addColumn('at', 'bigint', required)
    .addPrimaryKeyConstraint('reservations_key', ['owner', 'id'])
    .execute();
  await schema
    .createTable('sub_flow_usage')
    .addColumn('owner', 'text', required)
    .addColumn('flow_id', 'text', required)
    .addColumn('hour', 'bigint', required)
    .addColumn('credits', 'bigint', required)
    .addColumn('tokens', 'bigint', required)
    .addPrimaryKeyConstraint('sub_flow_usage_key', ['owner', 'flow_id', 'hour'])
    .execute();
}
