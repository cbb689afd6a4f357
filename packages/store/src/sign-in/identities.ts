import type { Account, Role } from '@bridle/api';
import type { AccountLink } from '../account-links.ts';
import type { Database, Tables } from '../tables.ts';

export type Identity = Omit<Tables['identities'], 'user_id'>;

/** An account, disabled or not, with its ways in. */
export interface Credentials {
  account: Account;
  disabled: boolean;
  passwordHash: string | null;
  /** The issuer and the client that it is linked through. */
  linkedAt: Pick<Identity, 'issuer' | 'client_id'> | undefined;
}

/** By address, or by who the account is at the provider. */
export async function findCredentials(database: Database, by: string | Identity): Promise<Credentials | undefined> {
  const row = await database
    .selectFrom('user')
    .leftJoin('account', 'account.userId', 'user.id')
    .leftJoin('identities', 'identities.user_id', 'user.id')
    .select(['user.id', 'email', 'admin', 'disabled', 'password', 'issuer', 'client_id'])
    .where(({ and }) => and(typeof by === 'string' ? { email: by } : { issuer: by.issuer, subject: by.subject }))
    .executeTakeFirst();
  if (!row) return undefined;
  const { id, email, issuer, client_id } = row;
  return {
    account: { id, email, admin: row.admin === 1 },
    disabled: row.disabled === 1,
    passwordHash: row.password,
    linkedAt: issuer && client_id ? { issuer, client_id } : undefined,
  };
}

export async function linkIdentity(database: Database, userId: string, identity: Identity): Promise<void> {
  await database
    .insertInto('identities')
    .values({ user_id: userId, ...identity })
    .onConflict((conflict) => conflict.column('user_id').doUpdateSet(identity))
    .execute();
}

/** The open invite or reset link for an address. */
export function findLinkFor(database: Database, email: string): Promise<AccountLink | undefined> {
  const open = database.selectFrom('account_links').selectAll().where('expires_at', '>', Date.now());
  return open.where('email', '=', email).executeTakeFirst();
}

export async function endPasswordSessions(database: Database): Promise<void> {
  await database.deleteFrom('session').where('sso', 'is', null).execute();
}

/** A person's roles by workspace, each with whether a group rule gave it. */
export async function membershipsOf(
  database: Database,
  userId: string,
): Promise<Map<string, { role: Role; byGroup: boolean }>> {
  const rows = await database.selectFrom('members').selectAll().where('user_id', '=', userId).execute();
  return new Map(rows.map(({ owner, role, by_group }) => [owner, { role, byGroup: by_group === 1 }]));
}

export async function markAsByGroup(database: Database, workspace: string, userId: string): Promise<void> {
  const membership = database.updateTable('members').where('owner', '=', workspace).where('user_id', '=', userId);
  await membership.set({ by_group: 1 }).execute();
}

/** The names of those of these workspaces that still exist, by id. */
export async function workspaceNames(database: Database, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const existing = database.selectFrom('owners').select(['id', 'name']).where('deleted_at', 'is', null);
  return new Map((await existing.where('id', 'in', ids).execute()).map(({ id, name }) => [id, name]));
}
