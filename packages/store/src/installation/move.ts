import { BridleError } from '@bridle/flow';
import { sql } from 'kysely';
import pg from 'pg';
import { fromKysely, type PgBoss } from 'pg-boss';
import { loadKeys } from '../master-key.ts';
import { connectionOptions } from '../postgres/connection.ts';
import { jobOf, openJobs, RUNS } from '../postgres/jobs.ts';
import { openPostgres } from '../postgres/postgres.ts';
import { connect } from '../sqlite/connection.ts';
import { assertNotMoved, markMoved, movedTo } from '../sqlite/moved.ts';
import { openSqlite } from '../sqlite/sqlite.ts';
import type { Database } from '../tables.ts';
import { copyTables } from './copy-tables.ts';
import { claimFolder, existingDatabase, type Installation, type OnProgress } from './installation.ts';

const JOBS_PER_BATCH = 1000;

export interface Moved {
  /** The host and the database, without credentials. */
  target: string;
  /** By table, how many rows were copied. */
  rows: Record<string, number>;
  /** How many runs will go on by themselves. */
  queuedRuns: number;
}

/** Copies a stopped SQLite installation into an empty PostgreSQL database, in one transaction. */
export async function moveToPostgres(
  { folder, masterKey }: Omit<Installation, 'databaseUrl'>,
  url: string,
  onProgress: OnProgress,
): Promise<Moved> {
  const target = nameOf(url);
  await using resources = new AsyncDisposableStack();
  existingDatabase(folder);
  assertNotMoved(folder, target);
  claimFolder(resources, folder);
  const upToDate = await openSqlite(folder, target);
  await loadKeys(upToDate, folder, masterKey).finally(() => upToDate.destroy());
  const source = resources.adopt(connect(folder), (opened) => void opened.close());
  // The account commands take no lock on the folder, and what they wrote now would be left behind.
  source.exec('begin immediate');

  try {
    await assertEmpty(url, target, movedTo(folder) === target);
    const database = resources.adopt(await openPostgres(url), (opened) => opened.destroy());
    // It reports only on its upkeep, which the move does not need.
    const boss = resources.adopt(await openJobs(url, () => undefined), (started) => started.stop({ graceful: false }));
    return await database.transaction().execute(async (transaction) => {
      await sql`set local idle_in_transaction_session_timeout = '5min'`.execute(transaction);
      const rows = await copyTables(source, transaction, onProgress);
      const queuedRuns = await queueRuns(transaction, boss);
      // Before the commit, so that there is no moment at which both could be served.
      markMoved(folder, target);
      onProgress('Committing');
      return { target, rows, queuedRuns };
    });
  } catch (error) {
    if (error instanceof BridleError && !error.cause) throw error;
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    const detail = `Cannot move to ${target}: ${message || code}. Nothing is lost, and the command can be repeated.`;
    throw new BridleError('move_failed', detail);
  }
}

function nameOf(url: string): string {
  const parsed = /^postgres(ql)?:\/\//.test(url) ? URL.parse(url) : null;
  // With a bare / ? or # in the password, parts of it would pass for the host and the path.
  if (parsed && !`${parsed.pathname}${parsed.hash}`.includes('@') && (parsed.username || !url.includes('@'))) {
    return parsed.host + parsed.pathname;
  }
  const detail =
    'A database URL is written postgres://USER:PASSWORD@HOST:5432/DATABASE, with / ? # and % in the password percent-encoded.';
  throw new BridleError('invalid_setting', detail);
}

/** Before anything is made in it. Bridle's own tables may be there without rows, as a move that failed leaves them. */
async function assertEmpty(url: string, target: string, wasMoved: boolean): Promise<void> {
  const client = new pg.Client(connectionOptions(url)).on('error', () => undefined);
  await client.connect();
  try {
    const { rows } = await client.query('select tablename from pg_tables where schemaname = current_schema()');
    const tables: string[] = rows.map(({ tablename }) => tablename);
    for (const table of tables.filter((name) => !name.startsWith('kysely_'))) {
      const anyRow = `select from ${pg.escapeIdentifier(table)} limit 1`;
      if (tables.includes('kysely_migration') && (await client.query(anyRow)).rowCount === 0) continue;
      const detail = wasMoved
        ? `This installation is in ${target} already. Start Bridle with BRIDLE_DATABASE_URL.`
        : `The database ${target} is not empty (see its table "${table}"). Create a new one to move into.`;
      throw new BridleError('not_empty', detail);
    }
  } finally {
    await client.end();
  }
}

/** On SQLite a run's row is enough to wake it. On PostgreSQL it needs a job. */
async function queueRuns(transaction: Database, boss: PgBoss): Promise<number> {
  const due = await transaction
    .selectFrom('runs')
    .select(['id', 'owner', 'wakes_at as wakesAt'])
    .where('wakes_at', 'is not', null)
    .$narrowType<{ wakesAt: number }>()
    .execute();
  for (let first = 0; first < due.length; first += JOBS_PER_BATCH) {
    const jobs = due.slice(first, first + JOBS_PER_BATCH).map((run) => jobOf(run));
    await boss.insert(RUNS, jobs, { db: fromKysely(transaction) });
  }
  return due.length;
}
