import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

/** One table for all rates. What `site_rates` held lasted a minute. */
export async function rateCounts({ schema }: Kysely<unknown>): Promise<void> {
  await schema.dropTable('site_rates').execute();
  await schema
    .createTable('rate_counts')
    .addColumn('key', 'text', required)
    .addColumn('number', 'bigint', required)
    .addColumn('id', 'text', required)
    .addColumn('expires_at', 'bigint', required)
    .addPrimaryKeyConstraint('rate_counts_key', ['id', 'key'])
    .execute();
  await schema.createIndex('rate_counts_in_order').on('rate_counts').columns(['key', 'number']).execute();
  await schema.createIndex('rate_counts_expiring').on('rate_counts').column('expires_at').execute();
}
