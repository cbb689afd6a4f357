import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BridleError } from '@bridle/flow';
import { Sealer } from './sealer.ts';
import { Settings } from './settings.ts';
import type { Database } from './tables.ts';

const SHORTEST_KEY = 32;
const CHECK = 'master-key-check';

function keyError(detail: string): BridleError {
  return new BridleError('master_key', detail);
}

/** The master key: the given one, or the data folder's, which is made on first use. A wrong one is never replaced. */
export function loadMasterKey(database: Database, folder: string, given: string | undefined): Promise<string> {
  // Of two processes that start at once, the second finds the first one's key in use.
  return database.transaction().execute((transaction) => loadAlone(transaction, folder, given));
}

async function loadAlone(database: Database, folder: string, given: string | undefined): Promise<string> {
  const path = join(folder, 'master.key');
  const isInUse = await database.selectFrom('settings').select('name').where('name', '=', CHECK).executeTakeFirst();
  if (given === undefined && !existsSync(path)) {
    if (isInUse) throw keyError(`The master key is missing. Put back ${path}, or set BRIDLE_MASTER_KEY.`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flag: 'wx', flush: true });
  }
  const source = given === undefined ? path : 'BRIDLE_MASTER_KEY';
  const key = (given ?? readFileSync(path, 'utf8')).trim();
  if (key.length < SHORTEST_KEY) {
    throw keyError(`${source} must hold ${SHORTEST_KEY} random characters or more. Try: openssl rand -hex 32`);
  }

  const settings = new Settings(database, new Sealer(key));
  if (!isInUse) await settings.set(CHECK, true);
  await settings.get(CHECK).catch(() => {
    throw keyError(`${source} is not the master key that this database was encrypted with.`);
  });
  return key;
}
