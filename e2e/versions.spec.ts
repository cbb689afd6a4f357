import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import type { Api } from './support/account.ts';
import { answeringFlow, publish } from './support/answering-flow.ts';
import { expectSaved, stayBehind } from './support/canvas.ts';
import { expect, flowAround, shopToken, test } from './support/shop.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const lookUp = (url: string) =>
  flowAround('Look-up', {
    id: 'order',
    kind: 'tool',
    config: { tool: 'http_request', with: { url, headers: { Authorization: 'Bearer {{ secrets.SHOP_TOKEN }}' } } },
  });
const storedName = async (api: Api) => (await api<{ name: string }>('GET', '/api/flows/answer')).name;

async function rename(page: Page, name: string): Promise<void> {
  await page.getByLabel('Flow name').fill(name);
  await page.keyboard.press('Enter');
}

async function importFile(page: Page, buffer: Buffer): Promise<void> {
  await page.getByLabel('Flow file').setInputFiles({ name: 'flow.json', mimeType: 'application/json', buffer });
}

test('a test case is run, edited and deleted, and holds publishing back', async ({ page, shop, signedIn: { api } }) => {
  await publish(api, 'answer', answeringFlow('first'));
  await api('POST', '/api/flows/answer/tests', { run: await shop.run('answer', {}), name: 'Greeting' });
  await api('PUT', '/api/flows/answer', answeringFlow('second'));
  await page.goto('/flows/answer/tests');
  const difference = 'output is "second", not "first".';
  const results = page.getByRole('status', { name: 'Test results' });
  await button(page, 'Run all on the draft').click();
  await expect(page.getByRole('list', { name: 'Differences in Greeting' })).toHaveText(difference);
  await page.getByRole('link', { name: 'Open the replay' }).click();
  await expect(page).toHaveURL(/\/flows\/answer\/runs\/run_/);
  await page.goBack();
  await expect(results).toHaveText('0 passed, 1 failed');

  await button(page, 'Publish v2').click();
  await button(page, 'Publish').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(difference);
  expect(await api('POST', '/run/answer', {})).toBe('first');
  await button(page, 'Publish anyway').click();
  await button(page, 'Done').click();
  expect(await api('POST', '/run/answer', {})).toBe('second');

  await button(page, 'Edit Greeting').click();
  await page.getByLabel('Name', { exact: true }).fill('Reply');
  await page.getByLabel('Expected output').fill('"second');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('The expected output is not valid JSON');
  await page.getByLabel('Expected output').fill('"second"');
  await button(page, 'Add a call').click();
  await page.getByLabel('Node of call 1').fill('order');
  await button(page, 'Save').click();
  await expect(page.getByRole('listitem', { name: 'Reply' })).toContainText('Not run');
  await button(page, 'Run all on the draft').click();
  await expect(page.getByRole('list', { name: 'Differences in Reply' })).toHaveText('order was not called with {}.');

  await button(page, 'Edit Reply').click();
  await button(page, 'Remove call 1').click();
  await expect(page.getByLabel('HTTP status')).toHaveValue('200');
  await page.getByLabel('HTTP status').fill('201');
  await button(page, 'Save').click();
  await button(page, 'Run all on the draft').click();
  await expect(page.getByRole('list', { name: 'Differences in Reply' })).toHaveText('status is 200, not 201.');
  await button(page, 'Edit Reply').click();
  await page.getByLabel('HTTP status').clear();
  await button(page, 'Save').click();
  await button(page, 'Run all on the draft').click();
  await expect(results).toHaveText('1 passed, 0 failed');
  await rename(page, 'Edited');
  await expect(page.getByText('The draft has changed since these results')).toBeVisible();

  await button(page, 'Delete Reply').click();
  await button(page, 'Delete').click();
  await expect(page.getByRole('heading', { name: 'No test cases yet' })).toBeVisible();
});

test('versions and the draft are compared, and restoring one can be undone', async ({ page, signedIn: { api } }) => {
  const setting = (id: string, value: string) => flowAround('Answer', { id, kind: 'set', config: { value } });
  await publish(api, 'answer', setting('old', 'Hello there'));
  await publish(api, 'answer', setting('text', 'Hello there'));
  await api('PUT', '/api/flows/answer', setting('text', 'Goodbye there'));
  await page.goto('/flows/answer/versions');
  const changes = page.getByRole('complementary', { name: 'Changes' });
  const versions = page.getByRole('list', { name: 'Versions' }).getByRole('button');
  await expect(changes.getByRole('region')).toHaveText([/^textAdded/, /^respondChanged/, /^oldRemoved/]);
  await expect(changes.getByRole('listitem')).toContainText(['start → textAdded', 'start → oldRemoved']);
  for (const change of ['added', 'removed', 'changed'])
    await expect(page.getByRole('img', { name: change, exact: true })).toBeVisible();

  await page.getByLabel('Compare with').click();
  await page.getByRole('option', { name: 'Compare with the draft' }).click();
  await expect(changes).toContainText('Changes from v2 to the draft');
  await expect(changes.getByRole('deletion')).toHaveText('Hello');
  await expect(changes.getByRole('insertion')).toHaveText('Goodbye');

  await versions.last().click();
  await button(page, 'Restore to draft').click();
  await button(page, 'Restore').click();
  await expect(page).toHaveURL('/flows/answer');
  await expectSaved(page);
  expect(await api('GET', '/api/flows/answer')).toMatchObject({ liveVersion: 2, flow: setting('old', 'Hello there') });
  await button(page, 'Undo').click();
  await expect.poll(() => api('GET', '/api/flows/answer')).toMatchObject({ flow: setting('text', 'Goodbye there') });
});

test('an export runs in CI, and its import says what is missing @own-server', async ({
  page,
  bridle,
  shop,
  signedIn: { api },
}) => {
  await shop.publish('inner', lookUp(shop.url));
  await shop.publish('outer', flowAround('Outer', { id: 'sub', kind: 'flow', config: { flow: 'inner' } }));
  await api('POST', '/api/flows/outer/tests', { run: await shop.run('outer', {}), name: 'An order' });
  await page.goto('/flows');
  await button(page, 'Actions for Look-up').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await button(page, 'Delete flow').click();
  await expect(page.getByRole('dialog').getByRole('link', { name: 'Outer' })).toHaveAttribute('href', '/flows/outer');
  await page.keyboard.press('Escape');

  await button(page, 'Actions for Outer').click();
  await page.getByRole('menuitem', { name: 'Export' }).click();
  await expect(page.getByLabel('Include its 1 test case')).not.toBeChecked();
  await page.getByLabel('Include its 1 test case').check();
  const download = page.waitForEvent('download');
  await button(page, 'Download').click();
  const path = await (await download).path();
  expect(await readFile(path, 'utf8')).not.toContain(shopToken);
  expect(await readFile(path, 'utf8')).toBe(
    await (await page.request.get('/api/flows/outer/export?tests=true')).text(),
  );
  expect(await bridle.cli(['test', path])).toContain('1 passed, 0 failed');

  for (const gone of ['flows/outer', 'flows/inner', 'secrets/SHOP_TOKEN']) await api('DELETE', `/api/${gone}`);
  await importFile(page, await readFile(path));
  const needs = page.getByRole('region', { name: 'To supply before it runs' });
  await expect(needs.getByRole('listitem')).toHaveText([/^SHOP_TOKEN/, /^inner/]);
  await expect(needs.getByRole('link', { name: 'Add the secret' })).toHaveAttribute('href', '/settings/secrets');
  await expect(needs.getByRole('link', { name: 'Publish the flow' })).toHaveAttribute('href', '/flows/inner');
  await page.getByRole('link', { name: 'Open the flow' }).click();
  await page.getByRole('link', { name: 'Tests', exact: true }).click();
  await expect(page.getByRole('listitem', { name: 'An order' })).toBeVisible();

  await page.goto('/flows');
  await importFile(page, await readFile(new URL('../examples/ticket-triage.json', import.meta.url)));
  await expect(page).toHaveURL(/\/flows\/ticket-triage-2$/);
});

test('an imported API tool waits for its review, and a customer field is asked for', async ({
  page,
  shop,
  signedIn: { api },
}) => {
  await api('POST', '/api/tools/menu/import', { curl: `curl ${shop.url}/menu` });
  await api('PATCH', '/api/tools/menu', { description: 'The menu.' });
  for (const step of ['review', 'publish']) await api('POST', `/api/tools/menu/${step}`);
  await api('PUT', '/api/flows/lunch', flowAround('Lunch', { id: 'menu', kind: 'tool', config: { tool: 'menu' } }));
  const bundle = await api<object>('GET', '/api/flows/lunch/export');
  for (const gone of ['flows/lunch', 'tools/menu']) await api('DELETE', `/api/${gone}`);
  await page.goto('/flows');
  await importFile(
    page,
    Buffer.from(JSON.stringify({ ...bundle, flows: { inner: lookUp(`${shop.url}/{{ customer.table }}`) } })),
  );
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /^table.*Open customers/,
    /^menu/,
    /^inner/,
  ]);
  const studio = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Review the tool' }).click();
  await expect((await studio).getByRole('heading', { level: 1 })).toContainText('menu');
});

test('of two tabs, the second to save is asked, and its edit outlasts a reload', async ({
  page,
  context,
  signedIn: { api },
}) => {
  await api('PUT', '/api/flows/answer', answeringFlow('first'));
  const other = await context.newPage();
  await stayBehind(other);
  other.on('dialog', (dialog) => dialog.accept());
  for (const tab of [page, other]) {
    await tab.goto('/flows/answer');
    await expectSaved(tab);
  }
  await rename(page, 'From the first');
  await expectSaved(page);
  await rename(other, 'From the second');
  await expect(other.getByRole('dialog', { name: 'This flow was changed elsewhere' })).toBeVisible();

  await other.reload();
  await button(other, 'Restore them').click();
  await expect(other.getByRole('dialog').getByRole('definition')).toHaveText('From the firstsecond');
  expect(await storedName(api)).toBe('From the first');
  await button(other, 'Keep mine').click();
  await expect.poll(() => storedName(api)).toBe('From the second');
});

test('edits made while the server is away outlast their tabs', async ({ page, context, signedIn: { api } }) => {
  await api('PUT', '/api/flows/answer', answeringFlow('first'));
  await context.route('**/draft', (route) => route.abort('connectionrefused'));
  for (const name of ['Earlier', 'Later']) {
    const tab = await context.newPage();
    await tab.goto('/flows/answer');
    await rename(tab, name);
    await expect(tab.getByRole('status', { name: 'Save state' })).toHaveText('Not saved, retrying');
    await tab.close();
  }
  await context.unroute('**/draft');

  await page.goto('/flows/answer');
  await button(page, 'Discard them').click();
  await button(page, 'Restore them').click();
  await expectSaved(page);
  expect(await storedName(api)).toBe('Earlier');
  await page.reload();
  await expect(page.getByLabel('Flow name')).toHaveValue('Earlier');
  await expect(page.getByRole('region', { name: 'Unsaved changes' })).toHaveCount(0);
});
