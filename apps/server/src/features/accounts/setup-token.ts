import { randomBytes } from 'node:crypto';
import { deriveKey } from '@bridle/store';
import { defineService } from '../../platform/services.ts';

/** Creates the first account. A lone server makes a new one at each start; those of a cluster share one. */
export const setupTokenOf = defineService(({ cluster, installationKeys }) =>
  (cluster.isShared ? deriveKey(installationKeys.masterKey, 'setup') : randomBytes(24)).toString('base64url'),
);
