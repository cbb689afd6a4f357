import { hash, randomBytes } from 'node:crypto';
import type { Account, ApiKey } from '@bridle/flow/api';
import { findAccount } from '../accounts.ts';
import { newId } from '../ids.ts';
import { iso } from '../page.ts';
import type { Database } from '../tables.ts';
import type { StoredFlow } from './flows.ts';
import { notFound, Owned } from './owned.ts';

/** Whose a key is, and the one flow that it may run, if it is limited. */
export interface KeyHolder {
  account: Account;
  keyId: string;
  flowId: string | undefined;
}

/** A key has 256 random bits, so a fast hash is as safe as a slow one. */
export function keyHash(key: string): string {
  return hash('sha256', key, 'base64url');
}

export async function findKeyHolder(database: Database, keyDigest: string): Promise<KeyHolder | undefined> {
  const keys = database.selectFrom('api_keys').select(['id', 'owner', 'flow_id']).where('revoked_at', 'is', null);
  const key = await keys.where('hash', '=', keyDigest).executeTakeFirst();
  const account = key && (await findAccount(database, 'id', key.owner));
  return key && account && { account, keyId: key.id, flowId: key.flow_id ?? undefined };
}

/** An account's API keys. Only their hashes are stored. */
export class Keys extends Owned {
  async create(name: string, flow?: StoredFlow): Promise<ApiKey & { key: string }> {
    const key = `brk_${randomBytes(32).toString('hex')}`;
    const shown = { id: newId('key'), name, prefix: key.slice(0, 10) };
    const now = Date.now();
    await this.database
      .insertInto('api_keys')
      .values({ ...shown, owner: this.owner, hash: keyHash(key), flow_id: flow?.id ?? null, created_at: now })
      .execute();
    return { ...shown, flow: flow?.slug ?? null, createdAt: iso(now), key };
  }

  async list(slug?: string): Promise<ApiKey[]> {
    const rows = await this.database
      .selectFrom('api_keys')
      .leftJoin('flows', 'flows.id', 'api_keys.flow_id')
      .select(['api_keys.id', 'api_keys.name', 'prefix', 'slug as flow', 'created_at'])
      .where('api_keys.owner', '=', this.owner)
      .where('revoked_at', 'is', null)
      .$if(slug !== undefined, (query) => query.where('slug', '=', slug as string))
      .orderBy('created_at', 'desc')
      .execute();
    return rows.map(({ created_at, ...key }) => ({ ...key, createdAt: iso(created_at) }));
  }

  async revoke(id: string): Promise<void> {
    const keys = this.database.updateTable('api_keys').where('owner', '=', this.owner).where('revoked_at', 'is', null);
    const { numUpdatedRows } = await keys.set({ revoked_at: Date.now() }).where('id', '=', id).executeTakeFirst();
    if (!numUpdatedRows) notFound('key', id);
  }
}
