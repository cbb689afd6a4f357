import type { Account } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { sql } from 'kysely';
import { newId } from './ids.ts';
import { iso } from './page.ts';
import type { Database } from './tables.ts';
import { inTransaction } from './transaction.ts';
import { insertWorkspace } from './workspaces.ts';

export interface NewAccount {
  email: string;
  /** Null for someone who comes by single sign-on. */
  passwordHash: string | null;
  admin: boolean;
  /** Null for no cap. */
  credits: number | null;
  /** Refuses unless there is no account yet. */
  mustBeFirst?: boolean;
}

export async function hasAccounts(database: Database): Promise<boolean> {
  return (await database.selectFrom('user').select('id').limit(1).executeTakeFirst()) !== undefined;
}

export async function assertNoAccount(database: Database, email: string): Promise<void> {
  if (await database.selectFrom('user').select('id').where('email', '=', email).executeTakeFirst()) {
    throw new BridleError('account_exists', `There is already an account for ${email}.`);
  }
}

/** A disabled account is not found, so that nothing can act as it. */
export async function findAccount(database: Database, by: 'id' | 'email', value: string): Promise<Account | undefined> {
  const row = await database
    .selectFrom('user')
    .select(['id', 'email', 'admin'])
    .where(by, '=', value)
    .where('disabled', '=', 0)
    .executeTakeFirst();
  return row && { ...row, admin: row.admin === 1 };
}

/** Writes better-auth's rows with ours in one transaction, which its own sign-up could not do. */
export function createAccount(database: Database, account: NewAccount): Promise<Account> {
  const { email, passwordHash, admin, credits } = account;
  return inTransaction(database, async (transaction) => {
    if (account.mustBeFirst && (await hasAccounts(transaction))) {
      throw new BridleError('already_set_up', 'The first account exists already. Sign in instead.');
    }
    await assertNoAccount(transaction, email);
    await transaction.deleteFrom('account_links').where('email', '=', email).execute();
    const id = newId('usr');
    const times = { createdAt: iso(Date.now()), updatedAt: iso(Date.now()) };
    await transaction
      .insertInto('user')
      .values({ id, name: email, email, emailVerified: sql.lit(false), admin: Number(admin), ...times })
      .execute();
    await transaction
      .insertInto('account')
      .values({
        id: newId('acc'),
        accountId: id,
        providerId: 'credential',
        userId: id,
        password: passwordHash,
        ...times,
      })
      .execute();
    await insertWorkspace(transaction, { id, name: email, created_by: id, balance: credits });
    return { id, email, admin };
  });
}

export async function endSessions(database: Database, id: string, exceptSession: string = ''): Promise<void> {
  await database.deleteFrom('session').where('userId', '=', id).where('id', '<>', exceptSession).execute();
}

export async function passwordHashOf(database: Database, id: string): Promise<string | undefined> {
  const row = await database.selectFrom('account').select('password').where('userId', '=', id).executeTakeFirst();
  return row?.password ?? undefined;
}

/** Also ends the account's sessions. With null, no password fits. Needs a transaction. */
export async function storePassword(database: Database, id: string, passwordHash: string | null): Promise<void> {
  const changes = { password: passwordHash, updatedAt: iso(Date.now()) };
  await database.updateTable('account').set(changes).where('userId', '=', id).execute();
  await endSessions(database, id);
}

/** The same for a reset, which also ends the links for the account or by it, and unlinks it from the identity provider. */
export async function replacePassword(
  database: Database,
  account: Account,
  passwordHash: string | null,
): Promise<void> {
  await storePassword(database, account.id, passwordHash);
  await database.deleteFrom('identities').where('user_id', '=', account.id).execute();
  await database
    .deleteFrom('account_links')
    .where((row) => row('email', '=', account.email).or('created_by', '=', account.id))
    .execute();
}
