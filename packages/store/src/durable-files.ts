import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Waits until a file, or a folder's list of names, is on disk. */
export function flush(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function renameDurably(from: string, to: string): void {
  renameSync(from, to);
  flush(dirname(to));
}

/** Writes a file that only this user can read. After a crash it is whole, or as it was. */
export function writeDurably(path: string, text: string): void {
  writeFileSync(`${path}.partial`, text, { mode: 0o600, flush: true });
  renameDurably(`${path}.partial`, path);
}

/** The present, for a file's name. */
export function timeStamp(): string {
  return new Date().toISOString().replace(/[-:.]/g, '');
}
