import { type Kysely, sql } from 'kysely';

/** A run's place in its conversation, the limited key whose conversation that is, and a rotated key's last secret. */
export async function conversations(database: Kysely<unknown>): Promise<void> {
  const { schema } = database;
  await schema.alterTable('runs').addColumn('conversation_key', 'text').execute();
  // Runs that are stored already share the first place, and so keep the order of their ids.
  await schema
    .alterTable('runs')
    .addColumn('turn', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update runs set conversation_key = key_id
    where conversation is not null and key_id in (select id from api_keys where limited = 1)`.execute(database);
  await schema
    .createIndex('runs_by_turn')
    .on('runs')
    .columns(['owner', 'conversation', 'turn', 'id'])
    .where('conversation', 'is not', null)
    .execute();

  await schema.alterTable('api_keys').addColumn('old_hash', 'text').execute();
  await schema.alterTable('api_keys').addColumn('old_expires_at', 'bigint').execute();
  await schema.createIndex('api_keys_by_old_hash').on('api_keys').column('old_hash').execute();
}
