import type { Kysely } from 'kysely';

/** What must be remembered of a run after it is removed. */
export async function retention({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('flows').addColumn('removed_success_at', 'bigint').execute();
  await schema
    .alterTable('idempotency_keys')
    .addColumn('kept_until', 'bigint', (column) => column.notNull().defaultTo(0))
    .execute();
  await schema.createIndex('idempotency_keys_ending').on('idempotency_keys').column('kept_until').execute();
  await schema
    .createTable('leftover_runs')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .execute();
}
