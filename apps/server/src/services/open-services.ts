import { loadMasterKey, lockFolder, openSqlite, SqliteWriter } from '@bridle/store';
import { closeBuiltIns } from '@bridle/tools';
import { readEnvironment } from '../environment.ts';
import { createServices, type Services } from './services.ts';

/** Claims a data folder and starts all that works on it. `resources` takes what must be closed afterwards. */
export async function openServices(
  resources: AsyncDisposableStack,
  folder: string,
  variables: NodeJS.ProcessEnv,
  onError: Services['onError'],
): Promise<Services> {
  const environment = readEnvironment(variables);
  resources.defer(lockFolder(folder));
  const database = resources.adopt(await openSqlite(folder), (opened) => opened.destroy());
  const masterKey = await loadMasterKey(database, folder, environment.masterKey);
  const writer = resources.adopt(new SqliteWriter(folder), (started) => started.close());
  const services = createServices(database, writer, masterKey, environment, onError);
  resources.defer(() => services.keys.saveUses());
  resources.defer(closeBuiltIns);
  resources.defer(() => services.sandbox.close());
  resources.defer(() => services.egress.close());
  resources.defer(() => services.mcpChecks.close());
  resources.defer(() => services.scheduler.close());
  return services;
}
