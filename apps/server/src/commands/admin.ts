import type { Account } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import {
  AuditLog,
  type Database,
  findAccount,
  Keys,
  openDatabase,
  openExistingDatabase,
  type StoragePlace,
} from '@bridle/store';
import { addAccount } from '../features/accounts/add-account.ts';
import { setPassword } from '../features/accounts/passwords.ts';

/** These work on a database whether or not a server is using it. */
async function withDatabase<Result>(
  opening: Promise<Database>,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await opening;
  return work(database).finally(() => database.destroy());
}

export function addUser(place: StoragePlace, details: Parameters<typeof addAccount>[1]): Promise<Account> {
  return withDatabase(openDatabase(place), async (database) => {
    const account = await addAccount(database, details);
    const cap = details.credits === null ? 'no cap' : `${details.credits} credits`;
    const detail = `${account.admin ? 'Admin' : 'Member'}; ${cap}`;
    await new AuditLog(database).recordFromCommandLine(account, {
      action: 'account.created',
      target: account.email,
      detail,
    });
    return account;
  });
}

export function resetPassword(place: StoragePlace, email: string, password: string): Promise<Account> {
  return withDatabase(openExistingDatabase(place), async (database) => {
    const account = await setPassword(database, email.trim().toLowerCase(), password);
    await new AuditLog(database).recordFromCommandLine(account, { action: 'account.reset', target: account.email });
    return account;
  });
}

/** A new key that can do all that the account can. */
export function createFullKey(place: StoragePlace, email: string): Promise<string> {
  return withDatabase(openExistingDatabase(place), async (database) => {
    const account = await findAccount(database, 'email', email.trim().toLowerCase());
    if (account) {
      const { key, name } = await new Keys(database, account.id).create('From the command line');
      await new AuditLog(database).recordFromCommandLine(account, {
        action: 'key.created',
        target: name,
        detail: 'Full key',
      });
      return key;
    }
    throw new BridleError(
      'not_found',
      `There is no account for ${email} in ${place.databaseUrl ? 'that database' : place.folder}. Add one with "bridle user add".`,
    );
  });
}
