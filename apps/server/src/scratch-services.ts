import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import type { Account } from '@bridle/flow/api';
import { createAccount, scratchFolder } from '@bridle/store';
import { openServices } from './services/open-services.ts';
import type { Services } from './services/services.ts';

/**
 * Bridle's services with one account, an admin, in a data folder that goes with `resources` or with the process. Its
 * master key is never on disk, so not even a killed process leaves a secret behind.
 */
export async function openScratchServices(
  resources: AsyncDisposableStack,
  variables: NodeJS.ProcessEnv,
): Promise<{ services: Services; account: Account }> {
  const folder = scratchFolder(resources, tmpdir(), 'bridle-scratch-');
  const withKey = { ...variables, BRIDLE_MASTER_KEY: randomBytes(32).toString('hex') };
  const services = await openServices(resources, folder, withKey, (error) => console.error(error));
  resources.defer(() => services.engine.close(0));
  await services.engine.recover();
  const details = { email: 'you@example.com', passwordHash: '', admin: true, credits: null };
  return { services, account: await createAccount(services.store.database, details) };
}
