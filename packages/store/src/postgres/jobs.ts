import { type JobInsert, PgBoss } from 'pg-boss';
import { storageError, storageUnavailable } from '../storage-errors.ts';
import type { Statement } from '../writer.ts';
import { connectionOptions, setUpSession } from './connection.ts';

export const RUNS = 'runs';
export const TIMERS = 'timers';

/** A run that is due at a time, or at 0 as soon as a process has room. */
export interface DueRun {
  id: string;
  owner: string;
  wakesAt: number;
}

const queueOptions = {
  // A job lasts only until its run is claimed, so one that is active for long has lost its process.
  expireInSeconds: 10,
  retryLimit: 1_000_000,
  retryDelay: 1,
  retentionSeconds: 10 * 365 * 24 * 3600,
  deleteAfterSeconds: 1,
  warningQueueSize: 1_000_000_000,
} as const;

/** pg-boss passes on copies of the driver's errors. Only those that PostgreSQL itself sent have a severity. */
export function jobError(error: unknown): unknown {
  return 'severity' in Object(error) ? storageError(error) : storageUnavailable(error);
}

/** Starts pg-boss with Bridle's queues, in a schema of its own. */
export async function openJobs(url: string, onError: (error: unknown) => void): Promise<PgBoss> {
  const { types: _, ...connection } = connectionOptions(url);
  const boss = new PgBoss({
    ...({ ...connection, verify: setUpSession } as object),
    max: 4,
    schedule: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
    superviseIntervalSeconds: 5,
    monitorIntervalSeconds: 5,
    maintenanceIntervalSeconds: 30,
  });
  await boss.on('error', (error) => onError(jobError(error))).start();
  // A run's jobs are never merged: the earlier one could be used up just before the commit that counts on it.
  await boss.createQueue(RUNS, queueOptions);
  await boss.createQueue(TIMERS, { ...queueOptions, policy: 'short' });
  return boss;
}

/** `startsAt` is later than the run's own time for one that has to queue. */
export function jobOf(run: DueRun, startsAt: number = run.wakesAt): JobInsert<DueRun> {
  const startAfter = startsAt > Date.now() ? new Date(startsAt) : undefined;
  return { data: run, startAfter };
}

/** The statements that add these runs' jobs, for a transaction of ours. */
export async function jobStatements(boss: PgBoss, runs: readonly DueRun[]): Promise<Statement[]> {
  const statements: Statement[] = [];
  const executeSql = async (sql: string, parameters: unknown[] = []): Promise<{ rows: [] }> => {
    statements.push({ sql, parameters });
    return { rows: [] };
  };
  const jobs = runs.map((run) => jobOf(run));
  if (jobs.length > 0) await boss.insert(RUNS, jobs, { db: { executeSql } });
  return statements;
}
