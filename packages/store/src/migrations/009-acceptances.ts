import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function acceptances({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('acceptances')
    .addColumn('owner', 'text', required)
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addColumn('fingerprint', 'text', required)
    .addColumn('finding', 'text', required)
    .addColumn('reason', 'text', required)
    .addColumn('created_by', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('acceptances_key', ['flow_id', 'fingerprint'])
    .execute();
}
