import { BridleError } from '@bridle/flow';
import { sql } from 'kysely';
import { renameDurably, timeStamp, writeDurably } from '../durable-files.ts';
import { checkedKey, keyFiles, loadKeysAlone, newKey } from '../master-key.ts';
import { isPostgres } from '../open-storage.ts';
import { Sealer } from '../sealer.ts';
import { hasOwnInstallation } from '../sqlite/existing.ts';
import { type Installation, type OnProgress, whileStopped } from './installation.ts';
import { reseal } from './reseal.ts';

export interface Rotated {
  /** How many values were encrypted anew. */
  values: number;
  /** Where the new key and the former one are, unless the key comes from the environment. */
  keyFile?: string;
  formerKeyFile?: string;
}

/**
 * Encrypts an installation under another master key: the wanted one, or a random one. That is one transaction, and the
 * new key is on disk before it commits, so a crash leaves a key that opens everything, where `loadKeys` finds it.
 */
export async function rotateMasterKey(
  installation: Installation,
  wanted: string | undefined,
  onProgress: OnProgress,
): Promise<Rotated> {
  const { folder, masterKey: given } = installation;
  if (given !== undefined && wanted === undefined) {
    const detail =
      'The master key comes from BRIDLE_MASTER_KEY. Make a new one with "openssl rand -hex 32", keep it, and pass it in BRIDLE_NEW_MASTER_KEY.';
    throw new BridleError('usage', detail);
  }
  const nextKey = wanted === undefined ? newKey() : checkedKey(wanted, 'BRIDLE_NEW_MASTER_KEY');
  const { current, next, former } = keyFiles(folder);
  await using resources = new AsyncDisposableStack();
  const { database, result } = await whileStopped(resources, installation, async (transaction): Promise<Rotated> => {
    if (installation.databaseUrl && given === undefined && hasOwnInstallation(folder)) {
      const detail = `${current} is the key of the SQLite installation beside it. Unset BRIDLE_DATABASE_URL to rotate that, or name another folder with --data.`;
      throw new BridleError('usage', detail);
    }
    const { masterKey } = await loadKeysAlone(transaction, folder, given);
    if (masterKey === nextKey) throw new BridleError('usage', 'The new master key is the one in use.');
    const values = await reseal(transaction, new Sealer(masterKey), new Sealer(nextKey), onProgress);
    // Their cookies are signed with a key that is derived from the former one.
    await transaction.deleteFrom('session').execute();
    if (given !== undefined) return { values };
    // Earlier backups open with no other.
    const formerKeyFile = former + timeStamp();
    writeDurably(formerKeyFile, `${masterKey}\n`);
    writeDurably(next, `${nextKey}\n`);
    onProgress('Committing');
    return { values, keyFile: current, formerKeyFile };
  });
  onProgress('Finishing');
  if (result.keyFile) renameDurably(next, current);
  if (!isPostgres(database)) await sql`pragma wal_checkpoint(truncate)`.execute(database);
  return result;
}
