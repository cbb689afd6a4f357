import { type Account, inOwnWorkspace } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import {
  type AuditEvent,
  AuditLog,
  type Database,
  findAccount,
  inTransaction,
  Keys,
  type NewAccount,
  openDatabase,
  openExistingDatabase,
  type StoragePlace,
} from '@bridle/store';
import { addAccount } from '../features/accounts/add-account.ts';
import { hashNewPassword, setPassword } from '../features/accounts/passwords.ts';

/** These work on a database whether or not a server is using it. */
async function inOneTransaction<Result>(
  opening: Promise<Database>,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await opening;
  return inTransaction(database, work).finally(() => database.destroy());
}

function audit(database: Database, account: Account, event: AuditEvent): Promise<void> {
  return new AuditLog(database).record({ workspace: inOwnWorkspace(account).workspace }, event);
}

export async function addUser(
  place: StoragePlace,
  { password, ...details }: Omit<NewAccount, 'passwordHash'> & { password: string },
): Promise<Account> {
  const passwordHash = await hashNewPassword(password);
  return inOneTransaction(openDatabase(place), async (database) => {
    const account = await addAccount(database, { ...details, passwordHash });
    const cap = details.credits === null ? 'no cap' : `${details.credits} credits`;
    const detail = `${account.admin ? 'Admin' : 'Member'}; ${cap}`;
    await audit(database, account, { action: 'account.created', target: account.email, detail });
    return account;
  });
}

export async function resetPassword(place: StoragePlace, email: string, password: string): Promise<Account> {
  const passwordHash = await hashNewPassword(password);
  return inOneTransaction(openExistingDatabase(place), async (database) => {
    const account = await setPassword(database, email.trim().toLowerCase(), passwordHash);
    await audit(database, account, { action: 'account.reset', target: account.email });
    return account;
  });
}

/** A new key that can do all that the account can. */
export function createFullKey(place: StoragePlace, email: string): Promise<string> {
  return inOneTransaction(openExistingDatabase(place), async (database) => {
    const account = await findAccount(database, 'email', email.trim().toLowerCase());
    if (account) {
      const { key, name } = await new Keys(database, inOwnWorkspace(account).workspace).create('From the command line');
      await audit(database, account, { action: 'key.created', target: name, detail: 'Full key' });
      return key;
    }
    throw new BridleError(
      'not_found',
      `There is no account for ${email} in ${place.databaseUrl ? 'that database' : place.folder}. Add one with "bridle user add".`,
    );
  });
}
