import { join } from 'node:path';
import { cachedProgram, installPackage } from './cache.js';
import { say } from './messages.js';
import { cacheFolder } from './paths.js';
import { executableName, findProgram, run } from './programs.js';

const requiredMajor = 26;

/**
 * Whether a version of Node can run Bridle.
 * @param {string} version
 * @returns {boolean}
 */
export function isNewEnough(version) {
  return Number.parseInt(version, 10) >= requiredMajor;
}

/**
 * The path of a Node that is new enough, downloaded on first use.
 * @returns {Promise<string>}
 */
export function cachedNode() {
  return cachedProgram(`node-${requiredMajor}`, async (folder) => {
    say(`This is Node ${process.versions.node}. Getting Node ${requiredMajor}, once, into ${cacheFolder()}.`);
    const micromamba = findProgram('micromamba');
    if (micromamba) {
      try {
        return await checked(await installFromConda(micromamba, join(folder, 'conda')));
      } catch (error) {
        say(`${/** @type {Error} */ (error).message} Trying npm instead.`);
      }
    }
    return checked(await installFromNpm(folder));
  });
}

/**
 * @param {string} micromamba
 * @param {string} prefix
 * @returns {Promise<string>}
 */
async function installFromConda(micromamba, prefix) {
  const source = ['--override-channels', '--channel', 'conda-forge', `nodejs=${requiredMajor}`];
  await run(micromamba, ['create', '--yes', '--quiet', '--prefix', prefix, ...source]);
  return process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
}

/**
 * npm's `node` package is only an install script that fetches one of these, so they are installed directly.
 * @param {string} folder
 * @returns {Promise<string>}
 */
async function installFromNpm(folder) {
  const target = `${process.platform === 'win32' ? 'win' : process.platform}-${process.arch}`;
  const name = target === 'darwin-arm64' ? `node-bin-${target}` : `node-${target}`;
  return join(await installPackage(folder, name, `^${requiredMajor}`), 'bin', executableName('node'));
}

/**
 * A Node that cannot run here, for want of a system library for example, must not enter the cache.
 * @param {string} node
 * @returns {Promise<string>}
 */
async function checked(node) {
  await run(node, ['--version'], { stdio: ['ignore', 'ignore', 2] });
  return node;
}
