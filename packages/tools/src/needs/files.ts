import { chunksOf, type NewFile, type StoredFile } from '@bridle/files';
import type { FileValue } from '@bridle/flow';
import type { BoundCall } from './need.ts';

interface Files {
  /** Refuses a file that this run may not use. It belongs in a tool's first half. */
  findFile(value: FileValue): Promise<StoredFile>;
  saveFile(file: Omit<NewFile, 'isGuarded'>): Promise<FileValue>;
}

/** A replay sends nothing, and may run where the recorded files are not. */
function standIn(value: FileValue): StoredFile {
  return { ...value, isGuarded: false, open: () => chunksOf(), read: async () => new Uint8Array() };
}

export function files({ caller, binding, isReplay }: BoundCall): Files {
  // What is made of a guarded file may still hold the secret.
  let isGuarded = binding.secrets.length > 0 || binding.customerFields.length > 0;
  return {
    async findFile(value) {
      if (isReplay) return standIn(value);
      const file = await caller.files.find(value);
      isGuarded ||= file.isGuarded;
      return file;
    },
    saveFile: (file) => caller.files.save({ ...file, isGuarded }),
  };
}
