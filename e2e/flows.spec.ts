import { readFile } from 'node:fs/promises';
import { expectFits } from './in-page/expect-fits.ts';
import { answeringFlow, publish } from './support/answering-flow.ts';
import { expectAccessible } from './support/axe.ts';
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

test('flows are tagged, and found by tag and by words on any page, also after a reload', async ({
  page,
  signedIn: { api },
}) => {
  const rows = page.getByRole('table', { name: 'Flows' }).locator('tbody tr');
  await publish(api, 'oldest', { ...answeringFlow('old'), name: 'Café orders' });
  for (let index = 0; index < 50; index++) await api('PUT', `/api/flows/f${index}`, answeringFlow('new'));
  await api('PATCH', '/api/flows/f1/tags', { add: ['billing'] });
  await page.goto('/flows');
  await expect(rows).toHaveCount(50);
  await page.getByRole('button', { name: 'Show more' }).click();
  await page.getByRole('button', { name: 'Actions for Café orders' }).click();
  await page.getByRole('menuitem', { name: 'Tags' }).click();
  await page.getByRole('button', { name: 'Add billing' }).click();
  await page.getByRole('textbox', { name: 'Tags' }).fill('Team EU');
  await page.getByRole('button', { name: 'Save tags' }).click();

  await page.getByRole('link', { name: 'Flows tagged team eu' }).click();
  await expect(rows).toHaveText([/Café orders.*billing.*team eu.*v1 is liveNo runs/]);
  await expectAccessible(page, 'tagged flows');
  await expectFits(page, 'tagged flows');
  await page.goBack();
  await page.getByRole('button', { name: 'Filter by tag' }).click();
  await page.getByRole('option', { name: /^billing/ }).click();
  await expect(rows).toHaveCount(2);
  await page.getByLabel('Search flows').fill('cafe');
  await expect(page).toHaveURL(/\/flows\?(tag=billing&q=cafe|q=cafe&tag=billing)$/);
  await page.reload();
  await expect(rows).toHaveText([/Café orders/]);
  await expect(page.getByLabel('Search flows')).toHaveValue('cafe');

  await page.goto('/runs');
  await page.getByRole('combobox', { name: 'Flow' }).click();
  await page.keyboard.type('team eu');
  await expect(page.getByRole('option')).toHaveText(['Café orders']);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/flow=oldest/);
  await expect(page.getByRole('combobox', { name: 'Flow', exact: true })).toHaveText('Café orders');
});
