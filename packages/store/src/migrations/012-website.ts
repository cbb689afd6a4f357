import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function website({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('site_tokens')
    .addColumn('hash', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('key_id', 'text', (column) => column.notNull().references('api_keys.id'))
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addColumn('customer', 'text')
    .addColumn('conversation', 'text', required)
    .addColumn('expires_at', 'bigint', required)
    .execute();
  await schema.createIndex('site_tokens_expiring').on('site_tokens').columns(['owner', 'expires_at']).execute();

  await schema
    .createTable('site_rates')
    .addColumn('thread', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('messages', 'integer', required)
    .addColumn('expires_at', 'bigint', required)
    .execute();
  await schema.createIndex('site_rates_expiring').on('site_rates').columns(['owner', 'expires_at']).execute();
}
