import { refusal } from '@bridle/flow';
import { type BoundCall, stepDigest } from './need.ts';

interface Services {
  countNotes(owner: string): Promise<number>;
  /** False if there is no room for it. */
  saveNote(owner: string, id: string, runId: string, text: string): Promise<boolean>;
}

interface Notes {
  countNotes(): Promise<number>;
  /** Gives the note's id. */
  saveNote(text: string): Promise<string>;
}

export function notes(call: BoundCall, services: Services): Notes {
  const { owner, runId } = call.caller;
  return {
    countNotes: async () => (call.isReplay ? 0 : services.countNotes(owner)),
    async saveNote(text) {
      const id = `note_${stepDigest(call)}`;
      if (await services.saveNote(owner, id, runId, text)) return id;
      throw refusal('note_refused', 'Memory has been switched off, or is full. The note was not saved.');
    },
  };
}
