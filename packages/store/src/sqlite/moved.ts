import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BridleError } from '@bridle/flow';
import { writeDurably } from '../durable-files.ts';

const MARK = 'moved-to-postgres';

export function markMoved(folder: string, target: string): void {
  writeDurably(join(folder, MARK), `${target}\n`);
}

/** Refuses a folder that has a copy in PostgreSQL, other than at `except`: both would go on with the same runs. */
export function assertNotMoved(folder: string, except?: string): void {
  const mark = join(folder, MARK);
  const target = existsSync(mark) ? readFileSync(mark, 'utf8').trim() : undefined;
  if (target === undefined || target === except) return;
  const detail = `This installation was moved to PostgreSQL, at ${target}. Set BRIDLE_DATABASE_URL. To give that copy up and go back, delete ${mark}.`;
  throw new BridleError('moved', detail);
}
