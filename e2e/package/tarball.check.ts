import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { root } from '../../scripts/launcher/paths.js';
import { expectMainJob } from './main-job.ts';
import { runProgram, User } from './user.ts';

let packer: User;
let tarball: string;
let files: string[];

test.beforeAll(async () => {
  packer = await User.with(26);
  const command = ['npm', 'pack', '--json', `--pack-destination=${packer.project}`];
  const [packed] = JSON.parse(await runProgram(command, { cwd: root, env: packer.env }));
  tarball = join(packer.project, packed.filename);
  files = packed.files.map(({ path }: { path: string }) => path);
});
test.afterAll(() => packer[Symbol.dispose]());

test('the tarball holds the examples and the licences, and no tests, maps, data or secrets', () => {
  expect(files).toEqual(expect.arrayContaining(['LICENSE', 'dist/LICENSES.txt', 'examples/order-summary.json']));
  const unwanted = /\.(test|spec)\.|\.(map|pem|key|db|tgz)$|(^|\/)(\.|testing\/|compile-cache\/|node_modules\/)/;
  expect(files.filter((path) => unwanted.test(path))).toEqual([]);
  const licences = readFileSync(join(root, 'dist', 'LICENSES.txt'), 'utf8');
  for (const name of ['hono', 'react', 'pyodide', '@fontsource-variable/inter'])
    expect(licences).toContain(`\n${name} `);
});

for (const node of [20, 26] as const) {
  test(`installed from the tarball under Node ${node}, it does the main job`, async ({ page }) => {
    using user = await User.with(node);
    await user.install(tarball);
    expect(await user.run(['node', '--version'])).toContain(`v${node}.`);
    await expectMainJob(user, page);
  });
}
