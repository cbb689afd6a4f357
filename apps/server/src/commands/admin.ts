import type { Account } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import {
  type AuditEvent,
  AuditLog,
  type Database,
  findAccount,
  findMember,
  inTransaction,
  Keys,
  type NewAccount,
  openDatabase,
  openExistingDatabase,
  type StoragePlace,
  workspacesOf,
} from '@bridle/store';
import { addAccount } from '../features/accounts/add-account.ts';
import { hashNewPassword, setPassword } from '../features/accounts/passwords.ts';

/** These work on a database whether or not a server is using it. */
export async function inOneTransaction<Result>(
  opening: Promise<Database>,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await opening;
  return inTransaction(database, work).finally(() => database.destroy());
}

export function audit(database: Database, workspace: string, event: AuditEvent): Promise<void> {
  return new AuditLog(database).record({ workspace }, event);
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
    await audit(database, account.id, { action: 'account.created', target: account.email, detail });
    return account;
  });
}

export async function resetPassword(place: StoragePlace, email: string, password: string): Promise<Account> {
  const passwordHash = await hashNewPassword(password);
  return inOneTransaction(openExistingDatabase(place), async (database) => {
    const account = await setPassword(database, email.trim().toLowerCase(), passwordHash);
    await audit(database, account.id, { action: 'account.reset', target: account.email });
    return account;
  });
}

/** A new key that acts as a person in one workspace: by default their own. */
export function createFullKey(place: StoragePlace, email: string, workspace?: string): Promise<string> {
  return inOneTransaction(openExistingDatabase(place), async (database) => {
    const account = await findAccount(database, 'email', email.trim().toLowerCase());
    if (!account) {
      const where = place.databaseUrl ? 'that database' : place.folder;
      throw new BridleError(
        'not_found',
        `There is no account for ${email} in ${where}. Add one with "bridle user add".`,
      );
    }
    const member = await findMember(database, account, workspace);
    if (!member) {
      const theirs = (await workspacesOf(database, account.id)).map(({ id, name }) => `${id} (${name})`).join(', ');
      throw new BridleError(
        'not_found',
        `${email} is in no workspace with the id "${workspace}". They are in ${theirs}.`,
      );
    }
    const { key, name } = await new Keys(database, member.workspace).create('From the command line', account);
    await audit(database, member.workspace, { action: 'key.created', target: name, detail: 'Full key' });
    return key;
  });
}
