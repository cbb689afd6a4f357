import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BridleError } from '@bridle/flow';
import { flush, renameDurably } from './durable-files.ts';
import { Sealer } from './sealer.ts';
import { Settings } from './settings.ts';
import type { Database } from './tables.ts';

const SHORTEST_KEY = 32;
/** Made with the installation, so whether it opens also tells whether a master key is the right one. */
const WEBHOOK_KEY = 'webhook-key';

export interface InstallationKeys {
  masterKey: string;
  /** Tags webhooks' URLs. It is stored, not derived, so that they outlive a change of the master key. */
  webhookKey: string;
}

export function newKey(): string {
  return randomBytes(32).toString('hex');
}

/** `next` holds the new key during a rotation. The names of earlier keys begin with `former`. */
export function keyFiles(folder: string): { current: string; next: string; former: string } {
  const current = join(folder, 'master.key');
  return { current, next: `${current}.new`, former: `${current}.until-` };
}

/** A key without the white space around it. `source` says where it is from. */
export function checkedKey(text: string, source: string): string {
  if (text.trim().length >= SHORTEST_KEY) return text.trim();
  throw keyError(`${source} must hold ${SHORTEST_KEY} random characters or more. Try: openssl rand -hex 32`);
}

/** The master key: the given one, or the data folder's, which is made on first use. A wrong one is never replaced. */
export function loadKeys(database: Database, folder: string, given: string | undefined): Promise<InstallationKeys> {
  // Of two processes that start at once, the second finds the first one's key in use.
  return database.transaction().execute((transaction) => loadKeysAlone(transaction, folder, given));
}

/** Rejects if the master key was rotated since it was loaded. A rotation that is under way is waited for. */
export async function confirmMasterKey(database: Database, masterKey: string): Promise<void> {
  if (await database.transaction().execute((transaction) => unlock(transaction, masterKey))) return;
  throw keyError('The master key was rotated. Start this process again, with the new one.');
}

/** `loadKeys`, inside a transaction. */
export async function loadKeysAlone(
  database: Database,
  folder: string,
  given: string | undefined,
): Promise<InstallationKeys> {
  const { current, next } = keyFiles(folder);
  const isInUse = await database.selectFrom('settings').select('name').limit(1).executeTakeFirst();
  if (given === undefined && !existsSync(current)) {
    if (isInUse)
      throw keyError(`The master key is missing. Put back ${current}, or set BRIDLE_MASTER_KEY.${formerKeys(folder)}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(current, `${newKey()}\n`, { mode: 0o600, flag: 'wx', flush: true });
    flush(folder);
  }
  const source = given === undefined ? current : 'BRIDLE_MASTER_KEY';
  const masterKey = checkedKey(given ?? readFileSync(current, 'utf8'), source);
  if (!isInUse) await new Settings(database, new Sealer(masterKey)).set(WEBHOOK_KEY, newKey());
  const keys = await unlock(database, masterKey);
  if (keys) return keys;

  // A rotation may have been committed, and interrupted before its last step.
  const rotated =
    given === undefined && existsSync(next) && (await unlock(database, readFileSync(next, 'utf8').trim()));
  if (!rotated)
    throw keyError(`${source} is not the master key that this database was encrypted with.${formerKeys(folder)}`);
  renameDurably(next, current);
  return rotated;
}

async function unlock(database: Database, masterKey: string): Promise<InstallationKeys | undefined> {
  const webhookKey = await new Settings(database, new Sealer(masterKey)).get<string>(WEBHOOK_KEY).catch((error) => {
    // A database's errors have a code, and say nothing about the key.
    if (error.code) throw error;
  });
  return webhookKey ? { masterKey, webhookKey } : undefined;
}

/** A sentence that names the keys which rotations have left in a folder, if there are any. */
function formerKeys(folder: string): string {
  const paths = (existsSync(folder) ? readdirSync(folder) : []).map((name) => join(folder, name));
  const former = paths.filter((path) => path.startsWith(keyFiles(folder).former)).sort();
  return former.length > 0 ? ` It may be one from before a rotation: ${former.join(', ')}.` : '';
}

function keyError(detail: string): BridleError {
  return new BridleError('master_key', detail);
}
