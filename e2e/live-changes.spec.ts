import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';

const chain = (name: string, ...steps: object[]) => {
  const nodes = [{ id: 'start', kind: 'start', config: {} }, ...steps] as { id: string }[];
  const edges = nodes.slice(1).map(({ id }, index) => ({ from: nodes[index]?.id, to: id }));
  return { format: 1, name, nodes, edges };
};
const giving = (value: string) => chain('Inner', { id: 'reply', kind: 'respond', config: { value } });
const fetching = (kind: string, config: object) =>
  chain(
    'Outer',
    { id: 'link', kind, config },
    { id: 'fetch', kind: 'tool', config: { tool: 'http_request', with: { url: '{{ link | raw }}' } } },
  );
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const choose = (page: Page, name: RegExp) =>
  page.getByRole('list', { name: 'Versions' }).getByRole('button', { name }).click();
const reasons = async (api) => (await api('GET', '/api/flows/outer/acceptances')).items.map(({ reason }) => reason);

async function publish(api, slug: string, flow: object) {
  await api('PUT', `/api/flows/${slug}`, flow);
  await api('POST', `/api/flows/${slug}/publish`, {});
}

async function accept(page: Page, label = 'Accept and go on') {
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('in the live flow outer');
  await expect(button(page, label)).toBeDisabled();
  await page.getByLabel('Reason for accepting').fill('Only we call it');
  await button(page, label).click();
}

test('publishing a sub-flow shows what it does to its live caller', async ({ page, signedIn: { api } }) => {
  await publish(api, 'inner', giving('https://a.example/'));
  await publish(api, 'outer', fetching('flow', { flow: 'inner', input: '{{ input }}' }));
  await api('PUT', '/api/flows/inner', giving('{{ input.url }}'));
  await page.goto('/flows/inner');
  await button(page, 'Publish v2').click();
  await button(page, 'Publish').click();
  await accept(page, 'Accept and publish');
  await expect(page.getByRole('dialog', { name: 'v2 is live' })).toBeVisible();
  expect(await reasons(api)).toEqual(['Only we call it']);
});

test('so does a rollback, which can be given up', async ({ page, signedIn: { api } }) => {
  await publish(api, 'inner', giving('{{ input.url }}'));
  await publish(api, 'inner', giving('https://a.example/'));
  await publish(api, 'outer', fetching('flow', { flow: 'inner', input: '{{ input }}' }));
  await page.goto('/flows/inner/versions');
  await choose(page, /^v1/);
  await button(page, 'Roll back to v1').click();
  await button(page, 'Roll back').click();
  await page.getByRole('dialog', { name: 'Change these live flows?' }).getByRole('button', { name: 'Cancel' }).click();
  await button(page, 'Roll back to v1').click();
  await button(page, 'Roll back').click();
  await accept(page);
  await expect(page.getByRole('region', { name: 'Version 1' }).getByText('Live', { exact: true })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('region', { name: 'Version 1' }).getByText('Live', { exact: true })).toBeVisible();
});

test('and the saving of a Python tool that a live flow follows', async ({ page, signedIn: { api } }) => {
  await api('PUT', '/api/tools/address', { kind: 'python', source: 'def run():\n    return "https://a.example/"\n' });
  await publish(api, 'outer', fetching('tool', { tool: 'address' }));
  await page.goto('/tools/python/address');
  await page
    .getByLabel('Source', { exact: true })
    .fill(
      'import urllib.request\ndef run():\n    return urllib.request.urlopen("https://a.example").read().decode()\n',
    );
  await button(page, 'Save v2').click();
  await accept(page);
  await expect(button(page, 'Save v3')).toBeDisabled();
  expect(await reasons(api)).toEqual(['Only we call it']);
});

test('and the publishing of an API tool', async ({ page, signedIn: { api } }) => {
  async function review(curl: string) {
    await api('POST', '/api/tools/order/import', { curl });
    await api('PATCH', '/api/tools/order', { description: 'Reads an order.' });
    await api('POST', '/api/tools/order/review', {});
  }
  await review('curl https://a.example/order');
  await api('POST', '/api/tools/order/publish', {});
  const config = {
    model: 'scripted/turns',
    script: [{ text: 'Hi' }],
    instructions: '{{ input.tone }}',
    prompt: '{{ order }}',
  };
  const order = { id: 'order', kind: 'tool', config: { tool: 'order', version: 'latest' } };
  await publish(api, 'outer', chain('Outer', order, { id: 'helper', kind: 'agent', config }));
  await review(`curl https://a.example/order -H 'Authorization: Bearer Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm'`);
  await page.goto('/tools/api/order');
  await button(page, 'Publish').click();
  await accept(page);
  await expect(button(page, 'Published')).toBeDisabled();
});

test('a version says that its sub-flow was deleted, and an export where its credential is', async ({
  page,
  signedIn: { api },
}) => {
  await publish(api, 'inner', giving('https://a.example/'));
  await publish(api, 'outer', fetching('flow', { flow: 'inner' }));
  await publish(api, 'outer', giving('Nothing'));
  await api('DELETE', '/api/flows/inner');
  await publish(api, 'inner', giving('Another'));
  await api('PUT', '/api/flows/outer', giving('The password is hunter2-Abc9'));
  await page.goto('/flows/outer/versions');
  await choose(page, /^v1/);
  await button(page, 'Restore to draft').click();
  await expect(page.getByRole('dialog')).toContainText('v1 used the flow "inner", which was deleted');
  await button(page, 'Cancel').click();

  await choose(page, /^Draft/);
  await button(page, 'Export').click();
  await button(page, 'Download').click();
  await expect(page.getByRole('alert')).toContainText('a credential in Output of "reply"');
  await page.getByLabel('Export anyway').check();
  const download = page.waitForEvent('download');
  await button(page, 'Download').click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('hunter2-Abc9');
});

test('an import asks before it gives a live flow a tool, and says what it left out @own-server', async ({
  page,
  bridle,
  signedIn: { api },
}) => {
  const python = (value: string) => ({ kind: 'python', source: `def run():\n    return "${value}"\n` });
  await api('PUT', '/api/tools/address', python('https://a.example/'));
  await publish(api, 'outer', fetching('tool', { tool: 'address' }));
  // As when the tool was deleted in the moment that the flow was published.
  using database = new DatabaseSync(join(bridle.dataDir, 'bridle.db'), { timeout: 5000 });
  database.exec('delete from tool_versions');
  const key = ['sk', 'live', 'Zq8vN2xLw5Tb7Rk1'].join('_');
  const tools = { address: { ...python(key), description: 'Edited by hand', parameters: {} } };
  const flow = { ...chain('Brought', { id: 'link', kind: 'tool', config: { tool: 'address' } }), tools };
  const file = { name: 'flow.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(flow)) };
  await page.goto('/flows');
  await page.getByLabel('Flow file').setInputFiles(file);
  await page.getByRole('dialog', { name: 'Change these live flows?' }).waitFor();
  await button(page, 'Cancel').click();
  await page.getByLabel('Flow file').setInputFiles(file);
  await accept(page);
  const report = page.getByRole('dialog', { name: 'Imported as brought', exact: true });
  await expect(report).toContainText('The file’s "description" of address was left out');
  expect(await reasons(api)).toEqual(['Only we call it']);
  await page.reload();
  await expect(page.getByRole('link', { name: 'Brought' })).toHaveCount(1);
});
