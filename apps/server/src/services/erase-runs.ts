import type { RunHeader } from '@bridle/engine';
import { toBridleError } from '@bridle/flow';
import type { RunSubject } from '@bridle/store';
import type { Services } from './services.ts';

function belongsTo(subject: RunSubject, run: RunHeader): boolean {
  return 'customer' in subject
    ? run.customer === subject.customer
    : run.trigger === 'chat' && run.conversation === subject.conversation;
}

/** Cancels runs: those in memory that `isMeant`, since they may not be on disk yet, and the `stored` ones. */
export async function cancelRuns(
  { engine }: Services,
  isMeant: (run: RunHeader) => boolean,
  stored: string[],
): Promise<void> {
  const live = engine.liveRuns().filter(isMeant);
  for (const id of new Set([...live.map((run) => run.id), ...stored])) {
    await engine.cancel(id).catch((error) => {
      if (toBridleError(error).code !== 'run_ended') throw error;
      return engine.rested(id);
    });
  }
}

/** Cancels those of the runs that have not ended, erases the payloads of all, and says how many there were. */
export async function eraseRuns(services: Services, owner: string, subject: RunSubject): Promise<number> {
  const { erasure } = services.store.of(owner);
  await cancelRuns(
    services,
    (run) => run.owner === owner && belongsTo(subject, run),
    await erasure.unfinishedRuns(subject),
  );
  return erasure.erase(subject);
}
