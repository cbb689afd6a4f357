import { hash, randomBytes } from 'node:crypto';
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
export async function createLink(database: Database, link: Omit<AccountLink, 'id' | 'hash'>): Promise<NewLink> {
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

export function findLink(database: Database, token: string): Promise<AccountLink | undefined> {
  const open = database.selectFrom('account_links').selectAll().where('expires_at', '>', Date.now());
  return open.where('hash', '=', hash('sha256', token)).executeTakeFirst();
}

/** True for only one of those who try. */
export async function useUpLink(database: Database, { id }: AccountLink): Promise<boolean> {
  return (await database.deleteFrom('account_links').where('id', '=', id).executeTakeFirst()).numDeletedRows > 0;
}
