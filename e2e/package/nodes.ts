import { dirname, join } from 'node:path';
import { cachedProgram, installPackage } from '../../scripts/launcher/cache.js';
import { installNodeFromNpm } from '../../scripts/launcher/node-runtime.js';

/** The oldest Node that the package promises to work with, and the one that Bridle runs on. */
export type NodeMajor = 20 | 26;

/** The folders that put this Node, and an npm that runs on it, on PATH. Node 20 is downloaded on first use. */
export async function foldersOf(major: NodeMajor): Promise<string[]> {
  const [node, npm] = await Promise.all([
    major === 26 ? process.execPath : cachedProgram('node-20', (folder) => installNodeFromNpm(folder, major)),
    cachedProgram('npm-11', async (folder) => join(await installPackage(folder, 'npm', '^11'), '..', '.bin', 'npm')),
  ]);
  return [dirname(npm), dirname(node)];
}
