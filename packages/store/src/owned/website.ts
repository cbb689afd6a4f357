import { randomBytes } from 'node:crypto';
import { limitedKeyOf } from '@bridle/api';
import type { Compilable } from 'kysely';
import { statementOf } from '../insert-rows.ts';
import type { Database } from '../tables.ts';
import type { Writer } from '../writer.ts';
import { isLiveVersion } from './flows.ts';
import { type KeyHolder, keyHash } from './keys.ts';
import { Owned } from './owned.ts';

/** More than the one row that a token adds, and little enough that no request is held up. */
const SWEPT_ROWS = 100;

/** All that a website's token is good for. */
export interface SiteGrant {
  flowId: string;
  customer: string | undefined;
  conversation: string;
  /** The key that minted it, if that is limited. */
  conversationKey: string | undefined;
}

/** A token's grant, with its flow's slug and the key that minted it. */
export interface SiteVisitor extends SiteGrant {
  slug: string;
  holder: KeyHolder;
}

/** Finds nothing once the token has expired, its key is revoked, its person disabled, its workspace at rest or its flow deleted. */
export async function findSiteVisitor(
  database: Database,
  token: string,
  findHolder: (keyDigest: string) => Promise<KeyHolder | undefined>,
): Promise<SiteVisitor | undefined> {
  const row = await database
    .selectFrom('site_tokens')
    .innerJoin('api_keys', 'api_keys.id', 'key_id')
    .innerJoin('flows', 'flows.id', 'site_tokens.flow_id')
    .select(['api_keys.hash', 'site_tokens.flow_id', 'slug', 'customer', 'conversation'])
    .where('site_tokens.hash', '=', keyHash(token))
    .where('site_tokens.expires_at', '>', Date.now())
    .executeTakeFirst();
  const holder = row && (await findHolder(row.hash));
  if (!row?.slug || !holder) return undefined;
  const { flow_id: flowId, slug, customer, conversation } = row;
  return { flowId, slug, customer: customer ?? undefined, conversation, conversationKey: limitedKeyOf(holder), holder };
}

/** Asked before anyone is known, since a preflight carries no token. */
export function findLiveDefinition(
  database: Database,
  flowId: string,
): Promise<{ owner: string; definitionId: string } | undefined> {
  return database
    .selectFrom('flows')
    .innerJoin('flow_versions as live', (join) => join.on(isLiveVersion))
    .select(['flows.owner', 'live.definition_id as definitionId'])
    .where('flows.id', '=', flowId)
    .where('slug', 'is not', null)
    .executeTakeFirst();
}

/** What lets a workspace's flows be called from a browser. Only the hashes of tokens are stored. */
export class Website extends Owned {
  readonly #writer: Writer;

  constructor(database: Database, owner: string, writer: Writer) {
    super(database, owner);
    this.#writer = writer;
  }

  async mint({ flowId, customer, conversation }: SiteGrant, keyId: string, expiresAt: number): Promise<string> {
    const token = `brs_${randomBytes(32).toString('hex')}`;
    const grant = { flow_id: flowId, customer: customer ?? null, conversation };
    const insert = this.database
      .insertInto('site_tokens')
      .values({ ...grant, hash: keyHash(token), owner: this.owner, key_id: keyId, expires_at: expiresAt });
    await Promise.all([this.#sweep(), this.#change(insert)]);
    return token;
  }

  async revokeTokensOf(customer: string): Promise<void> {
    await this.deleteOwn('site_tokens').where('customer', '=', customer).execute();
  }

  async #change(query: Compilable): Promise<void> {
    await (this.#writer.change?.(statementOf(query)) ?? this.database.executeQuery(query));
  }

  async #sweep(): Promise<void> {
    const expired = this.selectOwn('site_tokens')
      .select('hash')
      .where('expires_at', '<=', Date.now())
      .orderBy('expires_at')
      .limit(SWEPT_ROWS);
    await this.#change(this.database.deleteFrom('site_tokens').where('hash', 'in', expired));
  }
}
