import { refusal } from '@bridle/flow';
import type { Caller } from '../gate/seams.ts';
import { type BoundCall, stepDigest } from './need.ts';

interface Services {
  countNotes(caller: Caller): Promise<number>;
  /** False if there is no room for it. */
  saveNote(caller: Caller, id: string, text: string): Promise<boolean>;
}

interface Notes {
  countNotes(): Promise<number>;
  /** Gives the note's id. */
  saveNote(text: string): Promise<string>;
}

export function notes(call: BoundCall, services: Services): Notes {
  const { caller } = call;
  return {
    countNotes: async () => (call.isReplay ? 0 : services.countNotes(caller)),
    async saveNote(text) {
      const id = `note_${stepDigest(call)}`;
      if (await services.saveNote(caller, id, text)) return id;
      throw refusal('note_refused', 'Memory has been switched off, or is full. The note was not saved.');
    },
  };
}
