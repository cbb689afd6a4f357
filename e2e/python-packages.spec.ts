import { startServer } from '@bridle/egress/testing';
import { indexOf, wheelOf } from '../apps/server/src/testing/wheels.ts';
import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';

const files = [
  wheelOf('greet', '1.0', { requires: ['words'] }),
  wheelOf('words', '1.0'),
  wheelOf('numbers-fast', '2.0', { tag: 'cp314-cp314-win_amd64' }),
];

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async bridleEnv({}, use) {
    const index = await startServer(indexOf(files));
    await use({ BRIDLE_PACKAGE_INDEX: `${index.url}/simple/` });
    await index.close();
  },
});

test('a package is added, imported, changed by an upload, and kept while in use @own-server', async ({
  page,
  signedIn: { api },
}) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const rows = (name: string) => page.getByRole('list', { name }).getByRole('listitem');
  const field = page.getByRole('textbox', { name: 'Package' });
  const add = (requirement: string) => field.fill(requirement).then(() => button('Add').click());

  await page.goto('/settings/packages');
  await add('numbers_fast');
  await expect(page.getByText('numbers-fast 2.0 needs native code')).toBeVisible();
  await add('greet');
  await expect(page.getByText('Added greet 1.0. Added words 1.0.')).toBeVisible({ timeout: 20_000 });
  await expect(field).toHaveValue('');

  files.push(wheelOf('words', '2.0'));
  const { filename: name, bytes: buffer } = wheelOf('ours', '0.1', { requires: ['words>=2'] });
  await page.getByLabel('Wheel').setInputFiles({ name, mimeType: 'application/zip', buffer });
  await expect(page.getByText('ours would change words from 1.0 to 2.0')).toBeVisible();
  await button('Add anyway').click();
  await expect(rows('Dependencies')).toContainText(['words 2.0Needed by greet, ours']);

  await api('PUT', '/api/tools/hello', {
    kind: 'python',
    source: 'import greet\ndef run():\n    return greet.VERSION\n',
  });
  await page.reload();
  await expect(rows('Added')).toContainText(['import greet in hello', 'ours 0.1Uploaded']);
  await expectAccessible(page, 'the list of packages');
  await button('Remove ours').click();
  await button('Remove').click();
  await expect(rows('Added')).toHaveCount(1);
  await button('Remove greet').click();
  await button('Remove').click();
  await expect(page.getByRole('dialog')).toContainText('from "hello"');
  await page.keyboard.press('Escape');

  await page.context().setOffline(true);
  await add('words');
  await expect(page.getByText('The server did not answer').first()).toBeVisible();
  await expect(field).toHaveValue('words');
  await page.context().setOffline(false);
  await page.getByRole('link', { name: 'hello' }).click();
  await expect(page.getByLabel('Source', { exact: true })).toContainText('import greet');
});
