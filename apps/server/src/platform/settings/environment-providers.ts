import type { Principal } from '@bridle/api';
import type { Store } from '@bridle/store';
import type { Environment } from '../environment.ts';

const DONE = 'environment-providers';

/**
 * Gives the provider keys in the environment to the first admin who turns up, once for the life of the database. At
 * first start there is no account to give them to, and the CLI may add one at any time.
 */
export function adoptEnvironmentProviders(
  store: Store,
  { providerKeys }: Environment,
): (principal: Principal) => Promise<void> | undefined {
  let adoption: Promise<void> | undefined;
  let isOver = providerKeys.length === 0;

  async function adopt(owner: string): Promise<void> {
    if (await store.settings.get(DONE)) return;
    const { providers } = store.of(owner);
    for (const connection of providerKeys) {
      if (!(await providers.open(connection.kind))) await providers.put(connection.kind, connection);
    }
    await store.settings.set(DONE, true);
  }

  return ({ user, workspace }) => {
    // The workspace that came with their account may since have been deleted, or be someone else's.
    if (isOver || !user?.admin || workspace !== user.id) return undefined;
    adoption ??= adopt(user.id).finally(() => {
      isOver = true;
    });
    return adoption;
  };
}
