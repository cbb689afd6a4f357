import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { CommandError } from '../failure.ts';

async function filesAtOne(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /^[^.].*\.json$/i.test(name));
  if (names.length === 0) throw new CommandError('file', `${path} holds no .json file.`);
  return names.sort().map((name) => join(path, name));
}

/** The files that a command's arguments name, each once. A folder stands for its `.json` files. */
export async function filesAt(paths: string[]): Promise<string[]> {
  return [...new Set((await Promise.all(paths.map(filesAtOne))).flat())];
}
