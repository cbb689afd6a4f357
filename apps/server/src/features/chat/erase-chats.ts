import { leaversWithChats } from '@bridle/store';
import { eraseRuns } from '../../platform/runs/erase-runs.ts';
import type { Services } from '../../platform/services.ts';

/**
 * Erases the chats and notes that people have left behind in a workspace, which nobody could read or delete. To be called
 * after a member is removed, and at a start, in case a crash came between.
 */
export async function eraseChatsOfLeavers(services: Services): Promise<void> {
  const { store } = services;
  const leavers = await leaversWithChats(store.database);
  for (const { owner, user_id: person } of leavers) {
    await eraseRuns(services, owner, { person });
    await store.of(owner).chats.removeOfPerson(person);
  }
  if (leavers.length > 0) await store.writer.purge();
}
