import { type Kysely, sql } from 'kysely';

const WAS_ERASED = 'Erased with its customer.';
const ERASED = 'This run’s data was erased.';

export async function outcomes(database: Kysely<unknown>): Promise<void> {
  await database.schema.alterTable('approvals').addColumn('outcome', 'text').execute();
  // A run is erased with its conversation too, which may have no customer.
  await sql`update run_events set events = replace(events, ${WAS_ERASED}, ${ERASED})
    where run_id in (select id from runs where summary = ${WAS_ERASED})`.execute(database);
  await sql`update runs set summary = ${ERASED} where summary = ${WAS_ERASED}`.execute(database);
}
