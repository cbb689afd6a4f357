import { type Compilable, sql } from 'kysely';
import { heldBy, releasing } from '../files/holds.ts';
import { isSuccess } from '../owned/runs.ts';
import type { OldRun } from './old-runs.ts';
import { BATCH_BYTES, BATCH_ROWS, type Pass, takeBatch } from './pass.ts';

/** Leaves with each flow the start of its last success among these runs, for `run.lastSuccessAt`. */
function rememberSuccesses({ database, futureFrom }: Pass, ids: string[]): Compilable {
  const successes = database
    .selectFrom('runs')
    .select(({ fn }) => ['flow_id', fn.max('started_at').as('at')])
    .where('id', 'in', ids)
    .where(isSuccess)
    .where('started_at', '<', futureFrom)
    .groupBy('flow_id');
  return database
    .updateTable('flows')
    .from(successes.as('successes'))
    .set(({ ref }) => ({ removed_success_at: ref('successes.at') }))
    .whereRef('flows.id', '=', 'successes.flow_id')
    .where(sql<boolean>`coalesce(flows.removed_success_at, 0) < successes.at`);
}

/** Removes a batch of runs, with their events, questions and downloads. Their files are left for the sweeper. */
export async function removeRuns(pass: Pass, runs: readonly OldRun[]): Promise<void> {
  const { database } = pass;
  const ids = runs.map(({ id }) => id);
  const isTooLarge = runs.some(({ bytes }) => bytes > BATCH_BYTES);
  await pass.write([
    rememberSuccesses(pass, ids),
    database.deleteFrom('approvals').where('run_id', 'in', ids),
    database.deleteFrom('data_receipts').where('run_id', 'in', ids),
    database.deleteFrom('downloads').where('run_id', 'in', ids),
    ...releasing(database, heldBy(ids)),
    database.deleteFrom('runs').where('id', 'in', ids),
    isTooLarge
      ? database
          .insertInto('leftover_runs')
          .values(ids.map((id) => ({ id })))
          .onConflict((conflict) => conflict.doNothing())
      : database.deleteFrom('run_events').where('run_id', 'in', ids),
  ]);
  if (isTooLarge) await removeLeftovers(pass);
}

/** Removes the events of runs that were too large for one transaction. The first go first, so a reader can tell. */
export async function removeLeftovers(pass: Pass): Promise<void> {
  const { database, gauge } = pass;
  for (const { id } of await database.selectFrom('leftover_runs').select('id').execute()) {
    const rows = database
      .selectFrom('run_events')
      .select(['position', gauge.eventBytes.as('bytes')])
      .where('run_id', '=', id)
      .orderBy('position')
      .limit(BATCH_ROWS);
    for (; ; await pass.pause()) {
      const last = takeBatch(await rows.execute()).at(-1);
      if (!last) break;
      await pass.write([
        database.deleteFrom('run_events').where('run_id', '=', id).where('position', '<=', last.position),
      ]);
    }
    await pass.write([database.deleteFrom('leftover_runs').where('id', '=', id)]);
  }
}
