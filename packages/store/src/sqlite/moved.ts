import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BridleError } from '@bridle/flow';
import { writeDurably } from '../durable-files.ts';

const MARK = 'moved-to-postgres';

export function markMoved(folder: string, target: string): void {
  writeDurably(join(folder, MARK), `${target}\n`);
}

/** Where a move went, or was about to commit. */
export function movedTo(folder: string): string | undefined {
  const mark = join(folder, MARK);
  return existsSync(mark) ? readFileSync(mark, 'utf8').trim() : undefined;
}

/** Refuses a folder that has a copy in PostgreSQL, other than at `except`: both would go on with the same runs. */
export function assertNotMoved(folder: string, except?: string): void {
  const target = movedTo(folder);
  if (target === undefined || target === except) return;
  const detail = `This installation was moved to PostgreSQL, at ${target}. Set BRIDLE_DATABASE_URL, or repeat "bridle migrate" if it did not finish. To give that copy up and go back, delete ${join(folder, MARK)}.`;
  throw new BridleError('moved', detail);
}
