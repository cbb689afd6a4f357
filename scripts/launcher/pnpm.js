import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedProgram, installPackage } from './cache.js';
import { say } from './messages.js';
import { root } from './paths.js';
import { run } from './programs.js';

/**
 * Runs pnpm at the version that package.json names, downloading it on first use.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export async function pnpm(args, options) {
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const [, version] = packageManager.split(/[@+]/);
  const entry = await cachedProgram(`pnpm-${version}`, async (folder) => {
    say(`Getting pnpm ${version}.`);
    const installed = join(await installPackage(folder, 'pnpm', version), 'bin', 'pnpm.mjs');
    await run(process.execPath, [installed, '--version'], { cwd: folder, stdio: ['ignore', 'ignore', 2] });
    return installed;
  });
  await run(process.execPath, [entry, ...args], { ...options, label: `pnpm ${args.join(' ')}` });
}
