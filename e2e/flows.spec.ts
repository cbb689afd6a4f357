import { readFile } from 'node:fs/promises';
import { answeringFlow, publish } from './support/answering-flow.ts';
import { expect, test } from './support/fixtures.ts';

test('a flow is created, found, duplicated, exported, deleted and imported', async ({ page, signedIn }) => {
  const rows = page.getByRole('table', { name: 'Flows' }).locator('tbody tr');
  async function choose(flow: string, action: string): Promise<void> {
    await page.getByRole('button', { name: `Actions for ${flow}`, exact: true }).click();
    await page.getByRole('menuitem', { name: action }).click();
  }

  await page.goto('/flows');
  await page.getByRole('button', { name: 'New flow' }).click();
  await page.getByLabel('Name').fill('Zebra desk');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/flows/zebra-desk');

  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Flows' }).click();
  await page.getByLabel('Search flows').fill('DESK zebra');
  await expect(rows).toHaveText([/Zebra desk.*Draft/]);
  await choose('Zebra desk', 'Duplicate');
  await expect(rows).toHaveCount(2);

  const download = page.waitForEvent('download');
  await choose('Zebra desk', 'Export');
  await page.getByRole('button', { name: 'Download' }).click();
  const buffer = await readFile(await (await download).path());
  expect(await signedIn.api('GET', '/api/flows/zebra-desk')).toHaveProperty('flow', JSON.parse(buffer.toString()));

  await choose('Zebra desk', 'Delete');
  await page.getByRole('button', { name: 'Delete flow' }).click();
  await expect(rows).toHaveText([/Zebra desk copy/]);

  const file = { name: 'zebra.json', mimeType: 'application/json' };
  await page.getByLabel('Flow file').setInputFiles({ ...file, buffer: buffer.subarray(0, 40) });
  await expect(page.getByRole('alert')).toContainText('zebra.json is not valid JSON');
  await page.getByLabel('Flow file').setInputFiles({ ...file, buffer });
  await expect(page).toHaveURL('/flows/zebra-desk');
});

test('rolling back changes what the endpoint answers', async ({ page, signedIn: { api } }) => {
  await publish(api, 'answer', answeringFlow('first'), 'The first try');
  await publish(api, 'answer', answeringFlow('second'));
  await page.goto('/flows/answer/versions');
  const versions = page.getByRole('list', { name: 'Versions' }).getByRole('button');
  await expect(versions).toHaveText([/Draft/, /v2Live/, /v1.*The first try/]);

  await versions.last().click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('button', { name: 'Download' }).click();
  expect(JSON.parse(await readFile(await (await download).path(), 'utf8'))).toEqual(answeringFlow('first'));

  await page.getByRole('button', { name: 'Roll back to v1' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Roll back' }).click();
  await expect(versions.last()).toContainText('Live');
  expect(await api('POST', '/run/answer', {})).toBe('first');
});
