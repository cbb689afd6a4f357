import { toBridleError } from '@bridle/flow';
import type { RunSubject } from '@bridle/store';
import { fileSweeping } from '../files/sweep-files.ts';
import type { Services } from '../services.ts';

export async function cancelRuns({ engine }: Services, ids: string[]): Promise<void> {
  for (const id of ids) {
    await engine.cancel(id).catch((error) => {
      if (toBridleError(error).code !== 'run_ended') throw error;
      return engine.endedOrParked(id);
    });
  }
}

/** Cancels those of the runs that have not ended, erases the payloads and files of all, and says how many things it erased. */
export async function eraseRuns(services: Services, owner: string, subject: RunSubject): Promise<number> {
  const { erasure, files } = services.store.of(owner);
  await services.caches.clear(owner);
  await services.starter.flushRuns(owner);
  await cancelRuns(services, await erasure.unfinishedRuns(subject));
  const count =
    (await erasure.erase(subject)) + ('customer' in subject ? await files.discardOfCustomer(subject.customer) : 0);
  await fileSweeping(services).sweepNow(owner);
  return count;
}
