import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout, or the installed package. */
export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Where the build lands. */
export const dist = join(root, 'dist');

/**
 * Where downloaded programs are kept, for all of this user's checkouts.
 * @returns {string}
 */
export function cacheFolder() {
  const { BRIDLE_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(BRIDLE_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'bridle'));
}
