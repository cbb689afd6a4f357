import { FolderStore } from '@bridle/files';
import { BridleError } from '@bridle/flow';
import { sql } from 'kysely';
import { DatabaseStore } from '../files/database-store.ts';
import { loadKeys } from '../master-key.ts';
import { openJobs } from '../postgres/jobs.ts';
import { openPostgres } from '../postgres/postgres.ts';
import { queueRuns } from '../postgres/queue-runs.ts';
import { nameOf } from '../postgres/url.ts';
import { connect } from '../sqlite/connection.ts';
import { existingDatabase } from '../sqlite/existing.ts';
import { assertNotMoved, markMoved, movedTo } from '../sqlite/moved.ts';
import { openSqlite } from '../sqlite/sqlite.ts';
import { copyFiles } from './copy-files.ts';
import { copyTables } from './copy-tables.ts';
import { assertNoProcess, claimFolder, type Installation, type OnProgress } from './installation.ts';

export interface Moved {
  /** The host and the database, without credentials. */
  target: string;
  /** By table, how many rows were copied. */
  rows: Record<string, number>;
  /** How many runs will go on by themselves. */
  queuedRuns: number;
}

/** Copies a stopped SQLite installation into a PostgreSQL database that has no account, in one transaction. */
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
    const database = await openPostgres(url, ({ hasAccount }) => {
      if (hasAccount) throw notEmpty(target, movedTo(folder) === target);
    });
    resources.defer(() => database.destroy());
    await assertNoProcess(database);
    // It reports only on its upkeep, which the move does not need.
    const boss = resources.adopt(await openJobs(url, () => undefined), (started) => started.stop({ graceful: false }));
    return await database.transaction().execute(async (transaction) => {
      await sql`set local idle_in_transaction_session_timeout = '5min'`.execute(transaction);
      // One may have been added since, and the copy would replace it.
      if (await transaction.selectFrom('owners').select('id').executeTakeFirst()) throw notEmpty(target, false);
      const rows = await copyTables(source, transaction, onProgress);
      const stores = { folder: new FolderStore(folder), database: new DatabaseStore(transaction) };
      await copyFiles(transaction, ['folder', stores.folder], ['database', stores.database], onProgress);
      const queuedRuns = await queueRuns(transaction, boss, Number.MAX_SAFE_INTEGER);
      // Before the commit, so that there is no moment at which both could be served.
      markMoved(folder, target);
      onProgress('Committing');
      return { target, rows, queuedRuns };
    });
  } catch (error) {
    if (error instanceof BridleError && (!error.cause || error.code === 'cannot_connect')) throw error;
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    const detail = `Cannot move to ${target}: ${message || code}. Nothing is lost, and the command can be repeated.`;
    throw new BridleError('move_failed', detail);
  }
}

function notEmpty(target: string, wasMoved: boolean): BridleError {
  const detail = wasMoved
    ? `This installation is in ${target} already. Start Bridle with BRIDLE_DATABASE_URL.`
    : `The database ${target} is not empty: it has accounts. Create a new one to move into.`;
  return new BridleError('not_empty', detail);
}
