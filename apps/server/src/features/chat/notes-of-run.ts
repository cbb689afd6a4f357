import { refusal } from '@bridle/flow';
import type { PersonalData, WorkspaceData } from '@bridle/store';

/** The notes that a run adds to: those of its chat's person. A flow acts as nobody, so it needs there to be just one. */
export async function notesOfRun({ chats }: WorkspaceData, person: string | undefined): Promise<PersonalData['notes']> {
  const userId = person ?? (await chats.onlyMember());
  if (userId) return chats.of(userId).notes;
  throw refusal('note_refused', 'Notes are personal, so in a workspace with several members only a chat can save one.');
}
