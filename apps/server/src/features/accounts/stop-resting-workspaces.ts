import { toBridleError } from '@bridle/flow';
import type { Services } from '../../platform/services.ts';

const RUNS_AT_ONCE = 100;

/** Cancels the unfinished runs of resting workspaces, and bars new ones. Also done at start, in case a crash cut it short. */
export async function stopRestingWorkspaces({ store, caches, engine, starter, onError }: Services): Promise<void> {
  await starter.reloadBarred();
  const cancel = (id: string): Promise<unknown> =>
    engine.cancel(id).catch((error) => toBridleError(error).code === 'run_ended' || onError(error, id));
  for (const owner of starter.barredOwners) {
    await caches.clear(owner);
    await starter.flushRuns(owner);
    const ids = await store.of(owner).runs.unfinished();
    while (ids.length > 0) await Promise.all(ids.splice(-RUNS_AT_ONCE).map(cancel));
  }
}
