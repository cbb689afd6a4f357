import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const neverBuilt = /^(\..*|node_modules|dist|testing|test-results|.*\.test\.tsx?)$/;

/**
 * A hash of the names and contents of files, and of all that is under folders, less tests and installed packages.
 * Contents rather than times, so that switching branch and back, or copying the checkout, rebuilds nothing.
 * @param {string} base
 * @param {string[]} paths Relative to the base. They need not exist.
 * @returns {string}
 */
export function fingerprint(base, paths) {
  const hash = createHash('sha256');
  /** @type {(path: string) => void} */
  const add = (path) => {
    const absolute = join(base, path);
    const entry = statSync(absolute, { throwIfNoEntry: false });
    if (entry?.isFile()) hash.update(`${path}\0${entry.size}\0`).update(readFileSync(absolute));
    if (!entry?.isDirectory()) return;
    for (const name of readdirSync(absolute).sort()) if (!neverBuilt.test(name)) add(`${path}/${name}`);
  };
  paths.forEach(add);
  return hash.digest('hex');
}
