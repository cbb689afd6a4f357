import { openStorage } from '@bridle/store';
import { closeThreads } from '@bridle/threads';
import { mcpChecks } from '../features/tools/kinds/mcp/server-checks.ts';
import { readEnvironment } from '../platform/environment.ts';
import type { Services } from '../platform/services.ts';
import { createServices } from './create-services.ts';

/** Opens the database and starts all that works on it. `resources` takes what must be closed afterwards. */
export async function openServices(
  resources: AsyncDisposableStack,
  folder: string,
  variables: NodeJS.ProcessEnv,
  onError: Services['onError'],
): Promise<Services> {
  const environment = readEnvironment(variables);
  const { databaseUrl, masterKey, limits } = environment;
  const options = { masterKey, leaseSeconds: limits.leaseSeconds, onError };
  const storage = await openStorage(resources, { folder, databaseUrl }, options);
  const services = createServices(storage, environment, folder, onError);
  resources.defer(() => services.keys.saveUses());
  resources.defer(closeThreads);
  resources.defer(() => services.sandbox.close());
  resources.defer(() => services.egress.close());
  resources.defer(() => mcpChecks(services).close());
  resources.defer(() => services.jobs.close());
  return services;
}
