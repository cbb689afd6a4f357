import { copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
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
        return await checked(await installFromConda(micromamba, folder));
      } catch (error) {
        say(`${/** @type {Error} */ (error).message} Trying npm instead.`);
      }
    }
    return checked(await installNodeFromNpm(folder, requiredMajor));
  });
}

/**
 * @param {string} micromamba
 * @param {string} folder
 * @returns {Promise<string>}
 */
async function installFromConda(micromamba, folder) {
  const prefix = join(folder, 'conda');
  // micromamba keeps downloads and a list of environments in the home folder, so it is lent another, with its settings.
  const home = join(folder, 'home');
  const places = { HOME: home, XDG_CACHE_HOME: home, MAMBA_ROOT_PREFIX: home, CONDA_PKGS_DIRS: join(home, 'pkgs') };
  const source = ['--override-channels', '--channel', 'conda-forge', `nodejs=${requiredMajor}`];
  mkdirSync(home);
  for (const name of ['.condarc', '.mambarc']) {
    if (existsSync(join(homedir(), name))) copyFileSync(join(homedir(), name), join(home, name));
  }
  try {
    await run(micromamba, ['create', '--yes', '--quiet', '--prefix', prefix, ...source], {
      env: { ...process.env, ...places },
    });
  } finally {
    for (const unused of [home, join(prefix, 'include')]) rmSync(unused, { recursive: true, force: true });
  }
  return process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
}

/**
 * npm's `node` package is only an install script that fetches one of these, so they are installed directly.
 * @param {string} folder
 * @param {number} major
 * @returns {Promise<string>} The program's path.
 */
export async function installNodeFromNpm(folder, major) {
  const target = `${process.platform === 'win32' ? 'win' : process.platform}-${process.arch}`;
  const name = target === 'darwin-arm64' ? `node-bin-${target}` : `node-${target}`;
  const installed = await installPackage(folder, name, `^${major}`);
  rmSync(join(installed, 'include'), { recursive: true, force: true });
  return join(installed, 'bin', executableName('node'));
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
