import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { findWebhook, type Store, type WebhookPlace } from '@bridle/store';
import type { Cache, Caches } from '../../platform/caches.ts';
import { defineService } from '../../platform/services.ts';

/** A webhook as its URL finds it. */
export interface FoundWebhook extends WebhookPlace {
  secret: string | undefined;
}

/**
 * Makes the tokens in webhooks' URLs, and finds where they lead. A token is 160 random bits and a tag that only this
 * installation can make, so a guess is refused without a query.
 */
class WebhookUrls {
  readonly #store: Store;
  readonly #tagKey: Buffer;
  /** A token that leads nowhere was revoked for good, so that is remembered too. */
  readonly #found: Cache<FoundWebhook | false>;

  constructor(store: Store, caches: Caches, tagKey: string) {
    this.#found = caches.create({ max: 10_000 });
    this.#store = store;
    this.#tagKey = Buffer.from(tagKey, 'hex');
  }

  newToken(): string {
    return this.#tagged(randomBytes(20).toString('hex'));
  }

  async find(token: string): Promise<FoundWebhook | false> {
    const random = /^brh_([\da-f]{40})[\da-f]{12}$/.exec(token)?.[1];
    if (!random || !timingSafeEqual(Buffer.from(token), Buffer.from(this.#tagged(random)))) return false;
    return this.#found.get(token, async (dependOn) => {
      const place = await findWebhook(this.#store.database, token);
      if (!place) return false;
      dependOn(place.owner);
      const stored = await this.#store.of(place.owner).webhooks.list(place.flowId);
      return { ...place, secret: stored.find(({ triggerId }) => triggerId === place.triggerId)?.secret };
    });
  }

  #tagged(random: string): string {
    return `brh_${random}${createHmac('sha256', this.#tagKey).update(random).digest('hex').slice(0, 12)}`;
  }
}

export const webhookUrlsOf = defineService(
  ({ store, caches, installationKeys }) => new WebhookUrls(store, caches, installationKeys.webhookKey),
);
