import { randomBytes } from 'node:crypto';
import { deriveKey, Sealer, type Storage, type Store } from '@bridle/store';
import { WebhookUrls } from '../../triggers/webhook/webhook-urls.ts';
import type { Caches } from '../caches.ts';
import type { Environment } from '../environment.ts';
import { Site } from '../http/site.ts';
import { AttemptCounter } from './attempt-counter.ts';
import { Guesses } from './guesses.ts';
import { KeyCache } from './key-cache.ts';
import { Sessions } from './sessions.ts';

/** What tells who is calling, and how often they have. */
export interface Access {
  keys: KeyCache;
  webhooks: WebhookUrls;
  /** Encrypts the unsaved work that an account leaves in a browser which another then uses. */
  workSealer: Sealer;
  sessions: Sessions;
  guesses: Guesses;
  /** What each conversation on a website has asked of this process. */
  siteRequests: AttemptCounter;
  site: Site;
  /** Creates the first account. A lone server makes a new one at each start; those of a cluster share one. */
  setupToken: string;
}

export function createAccess(
  { database, masterKey, webhookKey, cluster }: Storage,
  store: Store,
  caches: Caches,
  environment: Environment,
  onError: (error: unknown) => void,
): Access {
  const site = new Site(environment.publicUrl, environment.trustedProxies);
  return {
    // Not from the master key, whose rotation cannot reach what browsers hold.
    workSealer: new Sealer(deriveKey(webhookKey, 'unsaved work').toString('hex')),
    keys: new KeyCache(database, caches, onError),
    webhooks: new WebhookUrls(store, caches, webhookKey),
    sessions: new Sessions(database, masterKey, site),
    siteRequests: new AttemptCounter(100_000),
    guesses: new Guesses(masterKey, site),
    site,
    setupToken: (cluster.isShared ? deriveKey(masterKey, 'setup') : randomBytes(24)).toString('base64url'),
  };
}
