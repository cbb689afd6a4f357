import type { Sealer } from '../sealer.ts';
import type { Database, Tables } from '../tables.ts';
import { keyHash } from './keys.ts';
import { Owned } from './owned.ts';

/** What is kept of a webhook outside its flow file. */
export interface WebhookCredentials {
  triggerId: string;
  token: string | undefined;
  secret: string | undefined;
}

/** What a URL's token leads to. */
export interface WebhookPlace {
  owner: string;
  flowId: string;
  slug: string | null;
  triggerId: string;
}

export function findWebhook(database: Database, token: string): Promise<WebhookPlace | undefined> {
  return database
    .selectFrom('webhooks')
    .innerJoin('flows', 'flows.id', 'webhooks.flow_id')
    .select(['webhooks.owner', 'flow_id as flowId', 'slug', 'trigger_id as triggerId'])
    .where('token_hash', '=', keyHash(token))
    .executeTakeFirst();
}

/** The URLs and signing secrets of a workspace's webhooks. A token is found by its hash, and sealed for its owner to see. */
export class Webhooks extends Owned {
  readonly #sealer: Sealer;

  constructor(database: Database, owner: string, sealer: Sealer) {
    super(database, owner);
    this.#sealer = sealer;
  }

  async list(flowId: string): Promise<WebhookCredentials[]> {
    const all = this.selectOwn('webhooks').selectAll();
    const rows = await all.where('flow_id', '=', flowId).orderBy('trigger_id').execute();
    return rows.map(({ trigger_id: triggerId, sealed_token, sealed_secret }) => {
      const open = (sealed: string | null, what: 'token' | 'secret'): string | undefined =>
        sealed === null ? undefined : this.#sealer.open(sealed, this.#place(flowId, triggerId, what));
      return { triggerId, token: open(sealed_token, 'token'), secret: open(sealed_secret, 'secret') };
    });
  }

  setToken(flowId: string, triggerId: string, token: string): Promise<void> {
    const sealed_token = this.#sealer.seal(token, this.#place(flowId, triggerId, 'token'));
    return this.#set(flowId, triggerId, { token_hash: keyHash(token), sealed_token });
  }

  setSecret(flowId: string, triggerId: string, secret: string): Promise<void> {
    const sealed_secret = this.#sealer.seal(secret, this.#place(flowId, triggerId, 'secret'));
    return this.#set(flowId, triggerId, { sealed_secret });
  }

  removeSecret(flowId: string, triggerId: string): Promise<void> {
    return this.#set(flowId, triggerId, { sealed_secret: null });
  }

  async remove(flowId: string, triggerId: string): Promise<void> {
    await this.deleteOwn('webhooks').where('flow_id', '=', flowId).where('trigger_id', '=', triggerId).execute();
  }

  async removeAll(flowId: string): Promise<void> {
    await this.deleteOwn('webhooks').where('flow_id', '=', flowId).execute();
  }

  async #set(flow_id: string, trigger_id: string, changes: Partial<Tables['webhooks']>): Promise<void> {
    await this.database
      .insertInto('webhooks')
      .values({ ...changes, owner: this.owner, flow_id, trigger_id })
      .onConflict((conflict) => conflict.columns(['flow_id', 'trigger_id']).doUpdateSet(changes))
      .execute();
  }

  #place(flowId: string, triggerId: string, what: 'token' | 'secret'): string[] {
    return ['webhooks', this.owner, flowId, triggerId, what];
  }
}
