import { Purger } from '@bridle/store';
import { fileSweeping } from '../../platform/files/sweep-files.ts';
import type { Job } from '../../platform/jobs/jobs.ts';
import type { Services } from '../../platform/services.ts';
import { stopRestingWorkspaces } from './stop-resting-workspaces.ts';

/** Removes the rows of deleted workspaces. `owners.purge_at` is the queue. */
export function purgeJob(services: Services): Job {
  const purger = new Purger(services.store.database, services.store.writer);
  return {
    async runDue(stopping) {
      const due = await purger.next();
      if (!due || due.at > Date.now()) return due?.at;
      // Whoever deleted it may have crashed first, or not be done. A run that went on would store itself again.
      await stopRestingWorkspaces(services);
      // First, since only their rows say where the bytes are.
      await fileSweeping(services).removeAll(due.workspace);
      await purger.purge(due, stopping).catch((error) => {
        if (!stopping.aborted) throw error;
      });
      return Date.now();
    },
  };
}
