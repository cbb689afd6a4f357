import type { RunHeader } from '@bridle/engine';
import { toBridleError } from '@bridle/flow';
import type { RunSubject } from '@bridle/store';
import type { Services } from './services.ts';

function belongsTo(subject: RunSubject, run: RunHeader): boolean {
  return 'customer' in subject
    ? run.customer === subject.customer
    : run.trigger === 'chat' && run.conversation === subject.conversation;
}

/** Cancels those of the runs that have not ended, erases the payloads of all, and says how many there were. */
export async function eraseRuns({ store, engine }: Services, owner: string, subject: RunSubject): Promise<number> {
  const { erasure } = store.of(owner);
  // A run in memory may not be on disk yet.
  const live = engine.liveRuns().filter((run) => run.owner === owner && belongsTo(subject, run));
  for (const id of new Set([...live.map((run) => run.id), ...(await erasure.unfinishedRuns(subject))])) {
    await engine.cancel(id).catch((error) => {
      if (toBridleError(error).code !== 'run_ended') throw error;
      return engine.rested(id);
    });
  }
  return erasure.erase(subject);
}
