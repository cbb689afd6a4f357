import { lstatSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';

/** An entry of a folder. Any write, rename or change of mode moves `changed`, and no program can put it back. */
export interface Entry {
  path: string;
  bytes: number;
  changed: number;
  isFile: boolean;
}

/** All that is in a folder, at any depth, with the folder itself. */
export function entriesOf(folder: string): Entry[] {
  const inside = readdirSync(folder, { recursive: true, withFileTypes: true });
  return [folder, ...inside.map(({ parentPath, name }) => join(parentPath, name))].sort().map((path) => {
    const stats = lstatSync(path);
    return { path: relative(folder, path), bytes: stats.size, changed: stats.ctimeMs, isFile: stats.isFile() };
  });
}

/** The relative paths of the files in a folder, at any depth. */
export function filesOf(folder: string): string[] {
  return entriesOf(folder).flatMap(({ path, isFile }) => (isFile ? [path] : []));
}
