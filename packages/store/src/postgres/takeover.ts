import { type RawBuilder, sql } from 'kysely';
import { fromKysely, type PgBoss } from 'pg-boss';
import type { Database } from '../tables.ts';
import { jobOf, RUNS } from './jobs.ts';
import { NOW } from './lease.ts';

/** Takes runs from their holder and queues them, in one transaction. Says whether there were any. */
async function release(
  database: Database,
  boss: PgBoss,
  which: RawBuilder<boolean>,
  isInUse: (id: string) => boolean = () => false,
): Promise<boolean> {
  const held = database.selectFrom('runs').select(['id', 'owner']).where('holder', 'is not', null).where(which);
  if (!(await held.limit(1).executeTakeFirst())) return false;
  await database.transaction().execute(async (transaction) => {
    // Asked once the rows are locked, so that no claim comes between the answer and the update.
    const { rows } = await transaction.executeQuery(held.forUpdate().skipLocked());
    const freed = rows.filter(({ id }) => !isInUse(id));
    if (freed.length === 0) return;
    const ids = sql<string>`any(${freed.map(({ id }) => id)})`;
    await transaction.updateTable('runs').set({ holder: null }).where('id', '=', ids).execute();
    const jobs = freed.map((run) => jobOf({ ...run, wakesAt: 0 }));
    await boss.insert(RUNS, jobs, { db: fromKysely(transaction) });
  });
  return true;
}

/** Removes the leases that have run out, and says whether there were any. */
export async function endLapsedLeases(database: Database): Promise<boolean> {
  const lapsed = database.deleteFrom('processes').where('expires_at', '<', sql.raw<number>(NOW));
  return (await lapsed.executeTakeFirst()).numDeletedRows > 0;
}

/** Queues the runs of the processes that have no lease. */
export function releaseOrphans(database: Database, boss: PgBoss): Promise<boolean> {
  return release(database, boss, sql`holder not in (select id from processes where expires_at > ${sql.raw(NOW)})`);
}

/** Queues the runs that name this process although it has dropped them, as after a commit that failed. */
export async function releaseDropped(
  database: Database,
  boss: PgBoss,
  self: string,
  holds: (id: string) => boolean,
): Promise<boolean> {
  const named = await database.selectFrom('runs').select('id').where('holder', '=', self).execute();
  const dropped = named.map(({ id }) => id).filter((id) => !holds(id));
  return release(database, boss, sql`holder = ${self} and id = any(${dropped})`, holds);
}

/** By workspace, how many runs wait for a process. */
export async function countQueued(database: Database): Promise<Map<string, number>> {
  const counts = await database
    .selectFrom('runs')
    .select(({ fn }) => ['owner' as const, fn.countAll<number>().as('count')])
    .where('wakes_at', '=', 0)
    .where('holder', 'is', null)
    .groupBy('owner')
    .execute();
  return new Map(counts.map(({ owner, count }) => [owner, count]));
}
