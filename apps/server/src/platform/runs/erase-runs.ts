import { toBridleError } from '@bridle/flow';
import type { RunSubject } from '@bridle/store';
import type { Services } from '../services.ts';

export async function cancelRuns({ engine }: Services, ids: string[]): Promise<void> {
  for (const id of ids) {
    await engine.cancel(id).catch((error) => {
      if (toBridleError(error).code !== 'run_ended') throw error;
      return engine.endedOrParked(id);
    });
  }
}

/** Cancels those of the runs that have not ended, erases the payloads of all, and says how many things it erased. */
export async function eraseRuns(services: Services, owner: string, subject: RunSubject): Promise<number> {
  const { erasure } = services.store.of(owner);
  await services.caches.clear(owner);
  await services.starter.flushRuns(owner);
  await cancelRuns(services, await erasure.unfinishedRuns(subject));
  return erasure.erase(subject);
}
