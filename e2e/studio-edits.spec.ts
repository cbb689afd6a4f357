import { startServer, type TestServer } from '@bridle/egress/testing';
import { expectFits } from './in-page/expect-fits.ts';
import { expectAccessible } from './support/axe.ts';
import { canvasNode, openNode } from './support/canvas.ts';
import { test as base, expect } from './support/fixtures.ts';
import { flowAround } from './support/shop.ts';

const TOKEN = 'Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm';
const document = `openapi: 3.0.3
servers: [{ url: /v2 }]
security: [{ token: [] }]
components: { securitySchemes: { token: { type: http, scheme: bearer } } }
paths:
  /orders:
    get: { operationId: listOrders, summary: Lists orders }
  /orders/{order_id}:
    parameters: [{ name: order_id, in: path, required: true, schema: { type: string } }]
    get: { operationId: getOrder, summary: Reads one order }
    delete: { operationId: cancelOrder }
`;

const test = base.extend<{ shop: TestServer }>({
  bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' },
  async shop({ signedIn: _ }, use) {
    const shop = await startServer(({ url }, response) => {
      if (url === '/docs') response.end('<!doctype html>');
      else if (url === '/openapi.yaml') response.end(document);
      else response.end('{"state":"delivered","items":[{"name":"Desk lamp","price":64},{"name":"Bulb","price":3}]}');
    });
    await use(shop);
    await shop.close();
  },
});

test('fields are added, renamed and removed, and a renamed tool’s flows go on', async ({ page, shop, signedIn }) => {
  const { api, key } = signedIn;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const dialog = page.getByRole('dialog');
  const request = page.getByRole('figure', { name: 'Request' });
  const saveState = page.getByRole('status', { name: 'Save state' });
  async function add(place: string, name: string, value: string) {
    await button('Add a parameter').click();
    await dialog.getByRole('radio', { name: place }).click();
    await dialog.getByLabel('Name').fill(name);
    await dialog.getByLabel('Value').fill(value);
    await button('Add').click();
  }
  const call = () => page.request.post('/run/finder', { headers: { authorization: `Bearer ${key}` }, data: {} });
  await api('POST', '/api/tools/find/import', {
    curl: `curl ${shop.url}/find?q=lamp -H 'X-Old: 1' --json '{"size":2}'`,
  });
  await api('PATCH', '/api/tools/find', { description: 'Finds.' });
  await api('POST', '/api/tools/find/review', {});
  await api('POST', '/api/tools/find/publish', {});
  const config = { tool: 'find', version: 'latest', with: { q: 'desk', size: 3 } };
  await api('PUT', '/api/flows/finder', flowAround('Finder', { id: 'find', kind: 'tool', config }));
  await api('POST', '/api/flows/finder/publish', {});
  await call();
  await page.goto('/tools/api/find');

  await test.step('what is being typed is not called saved, and outlasts a reload', async () => {
    await page.getByLabel('Tool description').fill('Finds products.');
    await expect(saveState).toHaveText('Not saved yet');
    page.once('dialog', (question) => question.accept());
    await page.reload();
    await expect(page.getByLabel('Tool description')).toHaveValue('Finds products.');
  });

  await add('Header', 'x-old', '2');
  await expect(dialog.getByRole('alert')).toContainText('has x-old already');
  await button('Cancel').click();
  await button('Remove X-Old').click();
  await button('Remove').click();
  await add('Header', 'Authorization', `Bearer ${TOKEN}`);
  await expect(request).toContainText('Authorization: Bearer ••••');
  await add('Body field', 'options.stream', 'true');
  await expect(request).toContainText('"options":{"stream":true}');
  await page.getByLabel('Name of q', { exact: true }).fill('search');
  await page.getByLabel('The model’s name for size').fill('count');
  await page.keyboard.press('Enter');
  await expect(saveState).toHaveText('Saved');
  await button('Add derived field').click();
  await expect(page.getByRole('cell', { name: 'derived', exact: true })).toBeVisible();
  await expectFits(page, 'the studio');
  for (const opener of ['Add a parameter', 'Test call', /^Constraints of size/, /revisions$/]) {
    await page.getByRole('button', { name: opener }).click();
    await expectFits(page, String(opener));
    await page.keyboard.press('Escape');
  }
  const history = JSON.stringify(await api('GET', '/api/tools/find/revisions'));
  expect(history).toContain('Renamed q (query) to search');
  await expectAccessible(page, 'the studio');
  expect(JSON.stringify(await api('GET', '/api/tools/find/draft'))).not.toContain(TOKEN);

  await button('Confirm review').click();
  await button('Publish').click();
  await expect(dialog).toContainText(/Keep these flows on v1.*Finder/);
  await button('Pin and publish').click();
  await expect(page.getByText('Published v2', { exact: true })).toBeVisible();
  await button('Rename the tool').click();
  await dialog.getByLabel('Tool name').fill('find_products');
  await button('Rename').click();
  await expect(page).toHaveURL('/tools/api/find_products');
  await page.reload();
  await expect(page.getByRole('figure', { name: 'What the AI sees' })).toContainText('"count": 2');
  expect((await call()).status()).toBe(200);
  expect(shop.requests.at(-1)).toMatchObject({ url: '/find?q=desk', headers: { 'x-old': '1' } });

  await page.goto('/flows/finder');
  await openNode(page, 'find');
  await button('Use v2').click();
  await expect.poll(async () => JSON.stringify(await api('GET', '/api/flows/finder'))).toContain('"count":3');
  await api('POST', '/api/flows/finder/publish', {});
  await call();
  const { url, headers, body } = shop.requests.at(-1);
  expect([url, headers.authorization, headers['x-old']]).toEqual(['/find?search=desk', `Bearer ${TOKEN}`, undefined]);
  expect(JSON.parse(body)).toEqual({ size: 3, options: { stream: true } });

  await test.step('tabs that were open during a rename say nothing false', async () => {
    const studio = await page.context().newPage();
    await studio.goto('/tools/api/find_products');
    await studio.getByLabel('Tool description').fill('Typed too late.');
    await api('POST', '/api/tools/find_products/rename', { to: 'search' });
    await studio.keyboard.press('Tab');
    await expect(studio.getByText('renamed or deleted elsewhere')).toBeVisible();
    await studio.close();
    await page.getByLabel('Flow name').fill('Searcher');
    await page.keyboard.press('Enter');
    await expect(canvasNode(page, 'find')).toContainText('v2');
    await expect(saveState).toHaveText('Saved');
    await expect(page.getByRole('button', { name: '1 problem' })).toBeHidden();
  });

  await api('PUT', '/api/tools/one', { kind: 'python', source: 'def run():\n    return 1\n' });
  await page.goto('/tools/python/one');
  await button('Rename the tool').click();
  await dialog.getByLabel('Tool name').fill('unit');
  await button('Rename').click();
  await expect(page.getByRole('heading', { name: 'unit', level: 1 })).toBeVisible();
  await expectFits(page, 'the Python editor');
});

test('operations are fetched by URL, and published together under one secret', async ({ page, shop, signedIn }) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const tool = (name: string) => page.getByRole('article', { name });
  await page.goto('/tools/import');
  await page.getByRole('radio', { name: 'OpenAPI document' }).click();
  await page.getByLabel('URL').fill(`${shop.url}/docs`);
  await button('Fetch').click();
  await expect(page.getByRole('alert')).toContainText('gives a web page');
  await expectFits(page, 'the import');
  await page.getByLabel('URL').fill(`${shop.url}/openapi.yaml`);
  await button('Fetch').click();
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await expectFits(page, 'the operations');
  await button('Import 3 operations').click();
  await page.getByRole('link', { name: 'Review 3 together' }).click();

  await expect(page.getByLabel('Host', { exact: true })).toHaveValue(shop.url);
  await button('Choose the secret for Authorization').click();
  await page.getByLabel('Value', { exact: true }).fill(TOKEN);
  await button('Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await tool('get_order')
    .getByRole('button', { name: /^3 parameters/ })
    .click();
  await expectFits(page, 'a review of several tools');
  await expectAccessible(page, 'a review of several tools');
  await button('Confirm and publish 3 tools').click();
  await expect(page.getByText('Published 2 of 3 tools').first()).toBeVisible();
  await page.reload();
  await expect(tool('cancel_order')).toContainText(/Draft v1.*Writes, with approval.*Say what the tool does/);
  await page.getByLabel('Description of the tool cancel_order').fill('Cancels an order.');
  await button('Confirm and publish 1 tool').click();
  await expect(page.getByText('Published v1', { exact: true })).toHaveCount(3);

  const { items } = await signedIn.api('GET', '/api/secrets');
  expect(items).toMatchObject([{ name: 'API_AUTHORIZATION', origins: [shop.url] }]);
  await signedIn.api('POST', '/api/tools/get_order/test', { arguments: { order_id: '7' } });
  expect(shop.requests.at(-1)).toMatchObject({ url: '/v2/orders/7', headers: { authorization: `Bearer ${TOKEN}` } });
  await page.goto('/tools');
  await expect(page.getByRole('table', { name: 'Your tools' })).toBeVisible();
  await expectFits(page, 'the list of tools');
});
