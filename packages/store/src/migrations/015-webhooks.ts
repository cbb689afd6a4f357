import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function webhooks({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('webhooks')
    .addColumn('owner', 'text', required)
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addColumn('trigger_id', 'text', required)
    .addColumn('token_hash', 'text', (column) => column.unique())
    .addColumn('sealed_token', 'text')
    .addColumn('sealed_secret', 'text')
    .addPrimaryKeyConstraint('webhooks_key', ['flow_id', 'trigger_id'])
    .execute();
}
