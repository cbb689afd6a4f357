import { refusal } from '@bridle/flow';
import type { PersonalData, WorkspaceData } from '@bridle/store';

/** The notes that a run adds to: those of its chat's person. A flow acts as nobody, so the workspace must be somebody's. */
export async function notesOfRun({ chats }: WorkspaceData, person: string | undefined): Promise<PersonalData['notes']> {
  const userId = person ?? (await chats.readerOfFlowNotes());
  if (userId) return chats.of(userId).notes;
  throw refusal(
    'note_refused',
    'Notes are personal, and this workspace is no one person’s, so only a chat can save one.',
  );
}
