import { existsSync, globSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { say } from './messages.js';
import { root } from './paths.js';
import { pnpm } from './pnpm.js';
import { run } from './programs.js';
import { pythonImage } from './python-image.js';
import { runChangedSteps } from './steps.js';

/** @import { Step } from './steps.js' */

const manifests = ['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml'];
const members = globSync(['{apps,packages}/*', 'bench', 'e2e'], { cwd: root }).sort();
const buildInputs = [...manifests, 'tsconfig.base.json', 'tsconfig.json', 'examples'];

/** @type {() => boolean} */
const installedByNpm = () => existsSync(join(root, 'node_modules', '.package-lock.json'));

/** @type {(args: string[], folder: string) => Promise<void>} */
const runBundler = (args, folder) =>
  pnpm(['exec', ...args], { cwd: join(root, folder), env: { ...process.env, NODE_ENV: 'production' } });

/** @type {Step} */
const dependencies = {
  inputs: [...manifests, ...members.map((member) => `${member}/package.json`)],
  stamp: 'node_modules/.bridle-stamp',
  isDamaged: installedByNpm,
  async run() {
    say('Installing dependencies.');
    // What `npm install` leaves follows no lockfile.
    if (installedByNpm()) rmSync(join(root, 'node_modules'), { recursive: true });
    await pnpm(['install', '--frozen-lockfile', '--yes', '--reporter=append-only'], {
      env: { ...process.env, BRIDLE_SETTING_UP: '1' },
    });
    // With no lockfile of its own, `npm install` would read pnpm's node_modules, and crash. See also .npmrc.
    writeFileSync(join(root, 'package-lock.json'), '{ "lockfileVersion": 3, "packages": {} }\n');
  },
};

/** @type {Step} */
const server = {
  inputs: [...buildInputs, 'tsdown.config.ts', 'scripts/build', 'apps/cli', 'apps/server', 'packages'],
  stamp: 'dist/.server-stamp',
  isDamaged: () => !existsSync(join(root, 'dist', 'bridle.js')),
  async run() {
    say('Building the server.');
    await runBundler(['tsdown', '--log-level=warn'], '.');
  },
};

const browserPackages = ['flow', 'scan', 'api', 'sdk'].map((name) => `packages/${name}`);

/** @type {Step} */
const webApp = {
  inputs: [...buildInputs, 'apps/web', ...browserPackages],
  stamp: 'dist/.web-stamp',
  isDamaged: () => !existsSync(join(root, 'dist', 'web', 'index.html')),
  async run() {
    say('Building the web app.');
    await runBundler(['vite', 'build', '--emptyOutDir', '--logLevel=warn'], 'apps/web');
  },
};

/** @type {Step} */
const sdk = {
  inputs: [...buildInputs, 'scripts/build', ...browserPackages],
  stamp: 'dist/.sdk-stamp',
  isDamaged: () => !existsSync(join(root, 'dist', 'sdk', 'index.d.ts')),
  async run() {
    say('Building the SDK.');
    await runBundler(['tsdown', '--config=../../scripts/build/sdk.config.ts', '--log-level=warn'], 'packages/sdk');
  },
};

/** @type {Step} */
const licences = {
  inputs: [...manifests, 'scripts/build'],
  stamp: 'dist/.licences-stamp',
  isDamaged: () => !existsSync(join(root, 'dist', 'LICENSES.txt')),
  run: () => run(process.execPath, [join(root, 'scripts', 'build', 'write-licences.ts')]),
};

const product = [dependencies, server, ...pythonImage, webApp];

/**
 * Installs the dependencies, unless they are current.
 * @returns {Promise<void>}
 */
export function install() {
  return runChangedSteps(root, [dependencies]);
}

/**
 * Installs and builds whatever the `bridle` command needs and is not current.
 * @returns {Promise<void>}
 */
export function build() {
  return runChangedSteps(root, product);
}

/**
 * Builds all that the tarball holds: the product, the SDK and the licences.
 * @returns {Promise<void>}
 */
export function buildPackage() {
  return runChangedSteps(root, [...product, sdk, licences]);
}
