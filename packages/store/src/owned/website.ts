import { randomBytes } from 'node:crypto';
import { limitedKeyOf } from '@bridle/api';
import { type Compilable, sql } from 'kysely';
import { statementOf } from '../insert-rows.ts';
import type { Writer } from '../journal.ts';
import type { Database } from '../tables.ts';
import { type KeyHolder, keyHash } from './keys.ts';
import { Owned } from './owned.ts';

const MINUTE_MILLISECONDS = 60_000;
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

/** Finds nothing once the token has expired, its key is revoked, its account disabled or its flow deleted. */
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
    .innerJoin('flow_versions as live', (join) =>
      join.onRef('live.flow_id', '=', 'flows.id').onRef('live.version', '=', 'flows.live_version'),
    )
    .select(['flows.owner', 'live.definition_id as definitionId'])
    .where('flows.id', '=', flowId)
    .where('slug', 'is not', null)
    .executeTakeFirst();
}

/** What lets an account's flows be called from a browser. Only the hashes of tokens are stored. */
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
    await Promise.all([this.#sweep('site_tokens', 'hash'), this.#sweep('site_rates', 'thread'), this.#change(insert)]);
    return token;
  }

  async revokeTokensOf(customer: string): Promise<void> {
    const tokens = this.database.deleteFrom('site_tokens').where('owner', '=', this.owner);
    await tokens.where('customer', '=', customer).execute();
  }

  /** Counts a message, unless its thread has had `most` in the minute from its first: then says when that ends. */
  async countMessage(thread: string, most: number): Promise<number | undefined> {
    const now = Date.now();
    const endsAt = now + MINUTE_MILLISECONDS;
    const isOver = sql<boolean>`site_rates.expires_at <= ${now}`;
    const count = this.database
      .insertInto('site_rates')
      .values({ thread, owner: this.owner, messages: 1, expires_at: endsAt })
      .onConflict((conflict) =>
        conflict
          .column('thread')
          .doUpdateSet({
            messages: sql`case when ${isOver} then 1 else site_rates.messages + 1 end`,
            expires_at: sql`case when ${isOver} then excluded.expires_at else site_rates.expires_at end`,
          })
          .where((row) => row.or([isOver, row('site_rates.messages', '<', most)])),
      );
    if ((await this.#change(count)) > 0) return undefined;
    const rates = this.database.selectFrom('site_rates').select('expires_at').where('thread', '=', thread);
    return (await rates.executeTakeFirst())?.expires_at ?? now;
  }

  async #change(query: Compilable): Promise<number> {
    return (
      this.#writer.change?.(statementOf(query)) ?? Number((await this.database.executeQuery(query)).numAffectedRows)
    );
  }

  async #sweep(table: 'site_tokens' | 'site_rates', key: 'hash' | 'thread'): Promise<void> {
    const expired = this.database
      .selectFrom(table)
      .select(key)
      .where('owner', '=', this.owner)
      .where('expires_at', '<=', Date.now())
      .orderBy('expires_at')
      .limit(SWEPT_ROWS);
    // A count may have begun a new minute since it was chosen.
    await this.#change(this.database.deleteFrom(table).where(key, 'in', expired).where('expires_at', '<=', Date.now()));
  }
}
