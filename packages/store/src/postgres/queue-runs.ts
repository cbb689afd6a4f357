import { type SqlBool, sql } from 'kysely';
import { fromKysely, type PgBoss } from 'pg-boss';
import type { Database } from '../tables.ts';
import { jobOf, RUNS } from './jobs.ts';

const JOBS_PER_BATCH = 1000;

const hasNoJob = sql<SqlBool>`not exists (
  select from pgboss.job
  where name = ${RUNS} and state < 'completed' and data->>'id' = runs.id and (data->>'wakesAt')::numeric = runs.wakes_at)`;

/**
 * Gives a job to each run that is due by some time and has neither a job nor a process, and counts them. A run's row
 * alone does not wake it, and that is all there is after a move from SQLite, or a restore without the queue's schema.
 */
export async function queueRuns(database: Database, boss: PgBoss, dueBy: number): Promise<number> {
  const due = await database
    .selectFrom('runs')
    .select(['id', 'owner', 'wakes_at as wakesAt'])
    .where('wakes_at', '<=', dueBy)
    .where('holder', 'is', null)
    .where(hasNoJob)
    .$narrowType<{ wakesAt: number }>()
    .execute();
  for (let first = 0; first < due.length; first += JOBS_PER_BATCH) {
    const jobs = due.slice(first, first + JOBS_PER_BATCH).map((run) => jobOf(run));
    await boss.insert(RUNS, jobs, { db: fromKysely(database) });
  }
  return due.length;
}
