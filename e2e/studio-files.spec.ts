import { startServer } from '@bridle/egress/testing';
import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';

const test = base.extend({ bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' } });
const BYTES = Buffer.from([0xff, 0, 13, 10, 200]);

test('an imported upload shows as a file, and a test call sends one', async ({ page, signedIn: { api } }) => {
  const shop = await startServer((_, response) => response.end('{"id":1}'));
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const dialog = page.getByRole('dialog').first();
  await api('POST', '/api/tools/attach/import', { curl: `curl ${shop.url}/docs -F scan=@a.pdf -F extra=words` });
  await page.goto('/tools/api/attach');
  await expect(page.getByRole('figure', { name: 'Request' })).toContainText("-F 'scan=@scan'");

  await button('Constraints of extra: string').click();
  await dialog.getByRole('combobox', { name: 'Type' }).click();
  await page.getByRole('option', { name: 'File' }).click();
  await dialog.getByRole('switch').click();
  await button('Save').click();
  await expect(dialog).toBeHidden();
  await page.reload();
  await expect(button('Constraints of extra: file, optional')).toBeVisible();

  await button('Test call').click();
  await dialog.getByLabel('scan').setInputFiles({ name: 'März.bin', mimeType: '', buffer: BYTES });
  await expect(dialog.getByRole('button', { name: /^Remove/ })).toBeVisible();
  for (const mode of ['As a model would call it', 'Exactly as pasted']) {
    await dialog.getByRole('radio', { name: mode }).click();
    await button('Send').click();
    const tested = page.waitForResponse(/\/test$/);
    await button('Send it').click();
    await tested;
    await expect(dialog).toContainText('(the file März.bin, 5 bytes)');
  }
  await expectAccessible(page);
  expect(shop.requests.map(({ bytes }) => bytes.includes(BYTES))).toEqual([true, true]);
  await shop.close();
});
