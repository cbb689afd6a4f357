// Writes dist/LICENSES.txt: the licence of every library that the build may hold.
import { mkdtempDisposableSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dist, root } from '../launcher/paths.js';
import { pnpm } from '../launcher/pnpm.js';

/** Development dependencies of which a part ends up in the build. */
const builtIn = [
  'apps/web/node_modules/tailwindcss',
  'packages/sandbox/node_modules/moment-timezone',
  'packages/sandbox/node_modules/pyodide',
  'packages/sdk/node_modules/core-js-pure',
];

async function productionFolders(): Promise<string[]> {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'bridle-licences-'));
  const listing = join(scratch.path, 'listing.json');
  await pnpm(['--recursive', 'licenses', 'list', '--prod', '--json'], { stdio: ['ignore', openSync(listing, 'w'), 2] });
  const byLicence: Record<string, { paths: string[] }[]> = JSON.parse(readFileSync(listing, 'utf8'));
  return Object.values(byLicence).flatMap((libraries) => libraries.flatMap(({ paths }) => paths));
}

function textsIn(folder: string, names: RegExp): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && names.test(entry.name))
    .map(({ name }) => readFileSync(join(folder, name), 'utf8').trim());
}

function noticeOf(folder: string): string {
  const { name, version, license, repository, homepage } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const source = repository?.url ?? repository ?? homepage;
  const heading = `${name} ${version} (${license})${source ? `\nSource: ${source}` : ''}`;
  return [heading, ...textsIn(folder, /licen[sc]e|^copying|notice/i)].join('\n\n');
}

const folders = [...(await productionFolders()), ...builtIn.map((folder) => join(root, folder))];
const notices = [
  'Bridle is built with the software below, each under its own licence.',
  ...folders.map(noticeOf).sort(),
  // What no package brings along.
  ...textsIn(join(import.meta.dirname, 'licences'), /\.txt$/),
];
writeFileSync(join(dist, 'LICENSES.txt'), `${notices.join(`\n\n${'='.repeat(80)}\n\n`)}\n`);
