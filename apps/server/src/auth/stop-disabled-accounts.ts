import { toBridleError } from '@bridle/flow';
import { listPeople } from '@bridle/store';
import type { Services } from '../services/services.ts';

const RUNS_AT_ONCE = 100;

/** Cancels the unfinished runs of disabled accounts, and bars new ones. Also done at start, in case a crash cut it short. */
export async function stopDisabledAccounts({ store, engine, starter, onError }: Services): Promise<void> {
  const owners = new Set((await listPeople(store.database)).filter(({ disabled }) => disabled).map(({ id }) => id));
  starter.barredOwners = owners;

  const cancel = (id: string): Promise<unknown> =>
    engine.cancel(id).catch((error) => toBridleError(error).code === 'run_ended' || onError(error, id));
  // These are acting now, and may not be on disk yet.
  const live = engine.liveRuns().filter(({ owner }) => owners.has(owner));
  await Promise.all(live.map(({ id }) => cancel(id)));
  for (const owner of owners) {
    const ids = await store.of(owner).runs.unfinished();
    while (ids.length > 0) await Promise.all(ids.splice(-RUNS_AT_ONCE).map(cancel));
  }
}
