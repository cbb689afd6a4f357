import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { inOwnWorkspace } from '@bridle/api';
import { createAccount, scratchFolder } from '@bridle/store';
import { type Scope, scopeOf } from '../platform/http/handler.ts';
import { openServices } from '../wiring/open-services.ts';

/**
 * Bridle's services with one account, an admin, in a data folder that goes with `resources` or with the process. Its
 * master key is never on disk, so not even a killed process leaves a secret behind.
 */
export async function openScratchServices(
  resources: AsyncDisposableStack,
  variables: NodeJS.ProcessEnv,
): Promise<Scope> {
  const folder = scratchFolder(resources, tmpdir(), 'bridle-scratch-');
  const withKey = { ...variables, BRIDLE_MASTER_KEY: randomBytes(32).toString('hex') };
  const services = await openServices(resources, folder, withKey, (error) => console.error(error));
  resources.defer(() => services.engine.close(0));
  await services.engine.recover();
  const details = { email: 'you@example.com', passwordHash: '', admin: true, credits: null };
  return scopeOf(services, inOwnWorkspace(await createAccount(services.store.database, details)));
}
