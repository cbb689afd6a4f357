import { hash, randomBytes } from 'node:crypto';
import { BridleError } from '@bridle/flow';
import { deriveKey } from '@bridle/store';
import type { Exchange } from '../../platform/http/handler.ts';
import { defineService } from '../../platform/services.ts';
import { countWrongLink } from './guesses.ts';

/** Creates the first account. A lone server makes a new one at each start; those of a cluster share one. */
export const setupTokenOf = defineService(({ cluster, installationKeys }) =>
  (cluster.isShared ? deriveKey(installationKeys.masterKey, 'setup') : randomBytes(24)).toString('base64url'),
);

export async function assertSetupToken(exchange: Exchange, token: string): Promise<void> {
  // Digests are compared, so that the time taken says nothing of the token.
  if (hash('sha256', token) === hash('sha256', setupTokenOf(exchange.services))) return;
  await countWrongLink(exchange);
  throw new BridleError('invalid_setup_link', 'This link is not valid. Open the one that the server printed last.');
}
