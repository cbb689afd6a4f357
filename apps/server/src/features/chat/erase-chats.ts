import { orphanedChats } from '@bridle/store';
import { eraseRuns } from '../../platform/runs/erase-runs.ts';
import type { Services } from '../../platform/services.ts';

/**
 * Erases the chats and notes of people who were removed from the server. To be called after a removal, and at a start, in
 * case a crash came between. Someone who only leaves a workspace keeps theirs, since they may be added again.
 */
export async function eraseOrphanedChats(services: Services): Promise<void> {
  const { store } = services;
  const orphans = await orphanedChats(store.database);
  for (const { owner, user_id: person } of orphans) {
    await eraseRuns(services, owner, { person });
    await store.of(owner).chats.removeOfPerson(person);
  }
  if (orphans.length > 0) await store.writer.purge();
}
