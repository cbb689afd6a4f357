import { hash, randomBytes } from 'node:crypto';
import type { Account, InvitedWorkspace } from '@bridle/api';
import { limits } from '@bridle/flow';
import type { Insertable } from 'kysely';
import { newId } from './ids.ts';
import { iso } from './page.ts';
import type { Database, Tables } from './tables.ts';

export type AccountLink = Tables['account_links'];

/** A link that was just made. Only a digest of its token is stored. */
export interface NewLink {
  id: string;
  email: string;
  token: string;
  expiresAt: string;
}

/** Takes the place of any link for the same address. Call it in a transaction. */
export async function createLink(
  database: Database,
  link: Omit<Insertable<AccountLink>, 'id' | 'hash'>,
): Promise<NewLink> {
  const id = newId('lnk');
  // Hex, since chat and mail programs cut a final - or _ from a link.
  const token = randomBytes(24).toString('hex');
  await database
    .deleteFrom('account_links')
    .where((row) => row('email', '=', link.email).or('expires_at', '<=', Date.now()))
    .execute();
  await database
    .insertInto('account_links')
    .values({ ...link, id, hash: hash('sha256', token) })
    .execute();
  return { id, email: link.email, token, expiresAt: iso(link.expires_at) };
}

/**
 * For a forgotten password. Anyone can ask for one, so it takes the place of no admin's link, nor of one that was just
 * mailed. Call it in a transaction.
 */
export async function createOwnResetLink(database: Database, { id, email }: Account): Promise<NewLink | undefined> {
  const expires_at = Date.now() + limits.forgottenLinkSeconds * 1000;
  const links = database.selectFrom('account_links').selectAll().where('expires_at', '>', Date.now());
  const open = await links.where('email', '=', email).executeTakeFirst();
  if (open && (open.created_by !== id || expires_at - open.expires_at < limits.forgottenQuietSeconds * 1000))
    return undefined;
  return createLink(database, { kind: 'reset', email, admin: 0, created_by: id, expires_at });
}

/** The workspace that an invite leads to, for as long as whoever made it is an owner there. */
export async function invitedTo(
  database: Database,
  { workspace, role, created_by }: Pick<AccountLink, 'workspace' | 'role' | 'created_by'>,
): Promise<InvitedWorkspace | undefined> {
  if (workspace === null || role === null) return undefined;
  const found = await database
    .selectFrom('members')
    .innerJoin('owners', 'owners.id', 'members.owner')
    .innerJoin('user', 'user.id', 'user_id')
    .select(['owners.id', 'owners.name', 'email as invitedBy'])
    .where((member) => member.and({ owner: workspace, user_id: created_by, role: 'owner' }))
    .executeTakeFirst();
  return found && { ...found, role };
}

export function findLink(database: Database, token: string): Promise<AccountLink | undefined> {
  const open = database.selectFrom('account_links').selectAll().where('expires_at', '>', Date.now());
  return open.where('hash', '=', hash('sha256', token)).executeTakeFirst();
}

/** True for only one of those who try. */
export async function useUpLink(database: Database, { id }: { id: string }): Promise<boolean> {
  return (await database.deleteFrom('account_links').where('id', '=', id).executeTakeFirst()).numDeletedRows > 0;
}
