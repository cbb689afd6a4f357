import { readFile } from 'node:fs/promises';
import { startServer } from '@bridle/egress/testing';
import { startFakeProvider } from '@bridle/models/testing';
import { expect, flowAround, inspectorOn, shopToken, supportFlow, test } from './support/shop.ts';

const askFor = (order: string) => ({ tool: 'get_order', arguments: { params: { order } } });
const echo = flowAround('Echo', { id: 'copy', kind: 'set', config: { value: '{{ input.message }}' } });

test('a run that answers 503 has failed, and shows what its caller got', async ({ page, shop }) => {
  const nodes = [
    { id: 'start', kind: 'start', config: {} },
    { id: 'respond', kind: 'respond', config: { value: 'Closed today', status: 503 } },
  ];
  await shop.publish('closed', { format: 1, name: 'Closed', nodes, edges: [{ from: 'start', to: 'respond' }] });
  await page.goto(`/runs/${await shop.run('closed', {})}`);
  const { status, details, part } = inspectorOn(page);
  await expect(status).toHaveText('Failed');
  await expect(details).toContainText('The flow answered 503.');
  await expect(part('Output')).toContainText(/HTTP 503.*Closed today/);
});

test('a run shows what the model asked, what was sent and what the model saw', async ({ page, shop, signedIn }) => {
  const { row, part, details, status, history } = inspectorOn(page);
  const orders = ['nonsense', 'ORD-404', 'ORD-7'];
  const model = await startFakeProvider('openai-compatible', (_, index) => {
    const order = orders[index];
    return order
      ? { calls: [{ name: 'get_order', arguments: { params: { order } } }] }
      : { text: 'It <b>arrived</b>.' };
  });
  await signedIn.api('PUT', '/api/providers/fake', {
    kind: 'openai-compatible',
    baseUrl: model.baseUrl,
    apiKey: 'a fake key',
  });
  await shop.publish('support', supportFlow(shop, { model: 'fake/fake-model' }));
  const id = await shop.run('support', { message: 'Where is my lamp?' });
  await model.close();
  expect(shop.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['/customers/cus_20417abc/orders?currency=EUR&order=ORD-404', `Bearer ${shopToken}`],
    ['/customers/cus_20417abc/orders?currency=EUR&order=ORD-7', `Bearer ${shopToken}`],
  ]);

  await page.goto('/flows/support/runs');
  await expect(page).toHaveURL(`/flows/support/runs/${id}`);
  await expect(status).toHaveText('Succeeded');
  await expect(page.getByRole('article')).toContainText(
    /v1 · POST \/run\/support · Customer cus_20417abc.*Tokens60Credits2/,
  );
  await expect(part('Output')).toContainText('It <b>arrived</b>.');
  await expect(part('Input')).toContainText('Where is my lamp?');
  await expect(row('Support agent')).toContainText('2 failed');
  await expect(history.getByLabel('2 calls failed or refused')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Credits per node' })).toContainText(
    '2 sent, 1 failed, 1 refused100%2',
  );

  await row(/get_order\s+Refused/).click();
  await expect(details.getByLabel('Stopped at: Fits contract')).toBeVisible();
  await expect(part('Model asked')).toContainText('nonsense');
  await expect(part('Sent')).toBeHidden();
  await row(/get_order\s+Failed\s+404/).click();
  await expect(part('Model saw')).toContainText('No such order');

  await page.getByRole('region', { name: 'Path taken' }).getByRole('button', { name: 'get_order' }).click();
  await page.reload();
  await expect(row(/get_order\s+200/)).toHaveAttribute('aria-selected', 'true');
  await expect(part('Sent')).toContainText(
    `GET ${shop.url}/customers/customer.id ••••/orders?currency=EUR&order=ORD-7`,
  );
  await expect(part('Sent').getByTitle('Filled by the model')).toHaveText('ORD-7');
  const shown = await part('Model saw').locator('.font-mono').first().innerText();
  expect(shown).toContain('<img src=x alt=injected>');
  expect(model.requests.at(-1)?.results.at(-1)).toContain('<img src=x alt=injected>');
  await expect(page.getByAltText('injected')).toHaveCount(0);
  expect(await page.content()).not.toContain(shopToken);

  await row('Model step 1').click();
  await expect(part('Instructions')).toContainText('Help with orders.');
  await expect(part('Prompt')).toContainText('Where is my lamp?');
  await page.keyboard.press('ArrowDown');
  await expect(row(/Refused/)).toHaveAttribute('aria-selected', 'true');
  await row('Model step 3').click();
  await expect(part('Model was told')).toContainText('No such order');
  await expect(part('Model asked for')).toContainText('ORD-7');

  await page.getByRole('button', { name: 'Collapse' }).click();
  await expect(page.getByRole('treeitem')).toHaveText([/Start/, /Support agent.*2 failed/, /Respond/]);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const exported = JSON.parse(await readFile(await (await download).path(), 'utf8'));
  expect(exported).toEqual(await signedIn.api('GET', `/api/runs/${id}`));
});

test('the history pages, filters through the URL, moves by key and refreshes by itself', async ({ page, shop }) => {
  const { history, part } = inspectorOn(page);
  const links = history.getByRole('link');
  await shop.publish('echo', echo);
  await shop.publish('other', { ...echo, name: 'Other' });
  await page.goto('/runs');
  await expect(page.getByText('Nothing has run yet')).toBeVisible();
  await shop.run('other', { message: 'elsewhere' });
  await expect(part('Output')).toContainText('elsewhere');

  await shop.run('echo', {});
  for (let number = 1; number <= 60; number++) await shop.run('echo', { message: `parcel ${number};` });
  await page.goto('/runs');
  await expect(part('Output')).toContainText('parcel 60;');
  await page.keyboard.press('j');
  await expect(part('Output')).toContainText('parcel 59;');
  await page.keyboard.press('k');
  await expect(part('Output')).toContainText('parcel 60;');
  await expect(history).toContainText('50 of 62 runs');
  await links.first().hover();
  await page.mouse.wheel(0, 5000);
  await expect(history).toContainText('62 runs');

  await page.getByRole('radio', { name: 'Failed' }).click();
  await expect(links).toHaveCount(1);
  await links.click();
  await expect(part('Error')).toContainText('input.message');
  await page.getByRole('radio', { name: 'All' }).click();
  await page.getByLabel('Search runs').pressSequentially('parcel 17;');
  await expect(links).toHaveText([/parcel 17;/]);
  await page.reload();
  await expect(page.getByLabel('Search runs')).toHaveValue('parcel 17;');
  await page.getByRole('combobox', { name: 'Flow' }).click();
  await page.getByRole('option', { name: 'Other' }).click();
  await expect(history).toContainText('No run matches');
  await page.getByLabel('Search runs').clear();
  await expect(links).toHaveText([/elsewhere/]);

  await page.goto('/runs/run_missing');
  await expect(page.getByRole('alert')).toContainText('This run could not be loaded');
});

test('a model’s text shows as it arrives, and the run can be cancelled', async ({ page, shop, signedIn }) => {
  const { status, part, row } = inspectorOn(page);
  const watched = Promise.withResolvers<void>();
  const model = await startFakeProvider('openai-compatible', () => ({ text: 'Let me look', interrupt: 'hang' }));
  const gate = await startServer((_, response) => watched.promise.then(() => response.end('ok')));
  await signedIn.api('PUT', '/api/providers/fake', {
    kind: 'openai-compatible',
    baseUrl: model.baseUrl,
    apiKey: 'a fake key',
  });
  await shop.publish('slow', {
    format: 1,
    name: 'Slow',
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'fetch', kind: 'tool', config: { tool: 'http_request', with: { url: gate.url } } },
      { id: 'helper', kind: 'agent', config: { model: 'fake/fake-model', prompt: 'Hello' } },
    ],
    edges: [
      { from: 'start', to: 'fetch' },
      { from: 'fetch', to: 'helper' },
    ],
  });
  const id = await shop.run('slow', {}, { prefer: 'respond-async' });
  await page.goto(`/runs/${id}`);
  await expect(row('fetch')).toContainText('Running');
  watched.resolve();
  await expect(part('Model is saying')).toContainText('Let me look');

  await page.getByRole('button', { name: 'Cancel run' }).click();
  await page.getByRole('button', { name: 'Stop run' }).click();
  await expect(status).toHaveText('Cancelled');
  await expect(row('Model step 1')).toContainText('Cancelled');
  expect(await signedIn.api('GET', `/api/runs/${id}`)).toMatchObject({ status: 'cancelled' });
  await Promise.all([model.close(), gate.close()]);
});

test('a retried step shows its failed attempt and both charges', async ({ page, shop }) => {
  const { row, part } = inspectorOn(page);
  const config = { tool: 'http_request', with: { url: `${shop.url}/flaky` }, retry: { attempts: 2, seconds: 0 } };
  await shop.publish('flaky', flowAround('Flaky', { id: 'fetch', kind: 'tool', config }));
  await page.goto(`/runs/${await shop.run('flaky', {})}?step=fetch`);
  await expect(row('fetch')).toContainText(/1 retry.*2$/);
  await expect(part('Retries')).toContainText(/Attempt 1: .*503/);
  expect(shop.requests).toHaveLength(2);
});

test('a run of a thousand calls draws only the rows in view', async ({ page, shop }) => {
  const { rows, row, details } = inspectorOn(page);
  const turn = { calls: Array.from({ length: 100 }, () => askFor('nonsense')) };
  await shop.publish('busy', supportFlow(shop, { maxSteps: 11, script: [...Array(10).fill(turn), { text: 'Done' }] }));
  await page.goto(`/runs/${await shop.run('busy', { message: 'Hello' })}`);
  await row('Model step 1').click();
  await expect(details).toContainText('Scripted');
  await page.keyboard.press('End');
  await expect(row('Respond')).toBeInViewport();
  expect(await rows.count()).toBeLessThan(60);
});
