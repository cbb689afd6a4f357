import { filesIn, Yielder } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { type FileReader, mayRead } from './file-readers.ts';
import { suitsCustomer } from './run-files.ts';

interface NewRun {
  id: string;
  customer: string | undefined;
  /** The ids of the files in what it starts with, and in its flow. */
  given: readonly string[];
  fixed: readonly string[];
  caller: FileReader | undefined;
}

export function fileIdsOf(value: unknown): string[] {
  const files = filesIn(value);
  return files.length === 0 ? [] : [...new Set(files.map(({ file }) => file))];
}

/**
 * Gives a run, before it starts, the files that its caller may read and those that its author fixed. Any other value that
 * looks like a file stays data, and fails the step that asks for its bytes.
 */
export async function claimFiles(data: WorkspaceData, run: NewRun): Promise<void> {
  const { id, given, fixed, caller } = run;
  const claimed: string[] = [];
  const yielder = new Yielder();
  for (const row of await data.files.find([...new Set([...given, ...fixed])])) {
    if (yielder.isDue) await yielder.yield();
    if (!suitsCustomer(row, run)) continue;
    const isFixed = fixed.includes(row.id) && (await data.files.isHeldByFlow(row.id));
    if (isFixed || (caller && (await mayRead(data, row, caller)))) claimed.push(row.id);
  }
  if (claimed.length > 0) await data.files.holdForRun(id, claimed);
}

/** JSON in which each file stands as its content's digest, since a repeated upload gets a new id. */
export async function withDigests({ files }: WorkspaceData, json: string, ids: readonly string[]): Promise<string> {
  const digests = new Map((await files.find(ids)).map(({ id, sha256 }) => [id, sha256]));
  return json.replace(/file_[\da-f]{32}/g, (id) => digests.get(id) ?? id);
}
