import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** A private folder for work in progress. It goes with `resources`, or with the process. */
export function scratchFolder(
  resources: AsyncDisposableStack,
  parent: string,
  prefix: string = '.bridle-partial-',
): string {
  const folder = mkdtempSync(join(parent, prefix));
  const remove = (): void => {
    process.off('exit', remove);
    rmSync(folder, { recursive: true, force: true });
  };
  process.on('exit', remove);
  resources.defer(remove);
  return folder;
}
