import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

async function prepareFromSources(): Promise<string> {
  const checkout = join(import.meta.dirname, '..', '..', '..');
  await promisify(execFile)(process.execPath, [join(checkout, 'scripts', 'tasks', 'prepare-python.js')]);
  return join(checkout, 'dist', 'python');
}

let found: Promise<string> | undefined;

/** The real path of the folder that holds all that a worker reads. Run from sources, it is first brought up to date. */
export function imageFolder(): Promise<string> {
  found ??= Promise.resolve(
    import.meta.url.endsWith('.ts') ? prepareFromSources() : join(import.meta.dirname, 'python'),
  )
    .then((folder) => realpath(folder))
    .catch((error: unknown) => {
      found = undefined;
      throw error;
    });
  return found;
}
