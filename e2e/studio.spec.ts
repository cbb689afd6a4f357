import { startServer, type TestServer } from '@bridle/egress/testing';
import type { Page } from '@playwright/test';
import { answerAsShop, SHOP_TOKEN } from '../apps/server/src/features/example-shop/shop.ts';
import { test as base, expect } from './support/fixtures.ts';
import { flowAround } from './support/shop.ts';

const test = base.extend<{ shop: TestServer }>({
  bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' },
  async shop({ signedIn: { api } }, use) {
    const shop = await startServer((request, response) => {
      const { status, body } = answerAsShop(request);
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    });
    await api('PUT', '/api/customers/cus_77120', { fields: { email: 'second.shopper@example.com' } });
    await use(shop);
    await shop.close();
  },
});

const orderPath = '/v2/customers/cus_48213/orders/ORD-20417';
const getOrder = ({ url }: TestServer) => `curl '${url}${orderPath}?expand=items&currency=EUR' \\
  -H 'Authorization: Bearer ${SHOP_TOKEN}' \\
  -H 'X-Shopper-Email: first.shopper@example.com'`;

function studioOn(page: Page) {
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  return {
    button,
    dialog: page.getByRole('dialog'),
    checks: page.getByRole('region', { name: 'Checks' }),
    preview: page.getByRole('figure', { name: 'What the AI sees' }),
    shown: (path: string) => page.getByRole('switch', { name: `Show ${path}`, exact: true }),
    selector: (name: string) => page.getByRole('checkbox', { name: `Select ${name}`, exact: true }),
    saved: () => expect(page.getByRole('status', { name: 'Save state' })).toHaveText('Saved'),
    async type(label: string, text: string) {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    },
    async choose(label: string, option: string) {
      await page.getByRole('combobox', { name: label, exact: true }).last().click();
      await page.getByRole('option', { name: option, exact: true }).click();
    },
    async reclassify(name: string, kind: string) {
      await button(new RegExp(`^Class of ${name}:`)).click();
      await page.getByRole('menuitemradio', { name: new RegExp(`^${kind}`) }).click();
    },
  };
}

test('a pasted command is reviewed, tested, shaped and published', async ({ page, shop, signedIn }) => {
  const { button, dialog, checks, preview, shown, selector, saved, type, choose, reclassify } = studioOn(page);
  await page.goto('/tools/import');
  await page.getByLabel('Command', { exact: true }).fill(`curl ${shop.url} -d @order.json`);
  await button('Import and review').click();
  await expect(page.getByRole('alert')).toContainText('reads a file');
  await page.getByLabel('Command', { exact: true }).fill(getOrder(shop));
  await expect(page.getByLabel('Tool name')).toHaveValue('get_order');
  await button('Import and review').click();
  await expect(page).toHaveURL('/tools/api/get_order');
  await expect(page.getByRole('figure', { name: 'Request' })).toContainText('Authorization: Bearer ••••');

  await test.step('reclassify and constrain', async () => {
    await button(/^Find expand/).click();
    await expect(selector('expand')).toBeFocused();
    await selector('currency').check();
    await page.getByRole('group', { name: 'Change to' }).getByRole('button', { name: 'AI-fillable' }).click();
    await reclassify('expand', 'Fixed');
    await type('Value of expand', 'items & notes');
    await expect(page.getByRole('figure', { name: 'Signature' })).toHaveText('get_order(order_id, currency)');

    await button(/^Constraints of currency:/).click();
    await dialog.getByLabel('Allowed values').fill('EUR\nUSD');
    await button('Save').click();
    await button(/^Constraints of order_id:/).click();
    await dialog.getByLabel('Pattern').fill('^ORD-(');
    await button('Save').click();
    await expect(dialog.getByRole('alert')).toBeVisible();
    await dialog.getByLabel('Pattern').fill('^ORD-\\d+$');
    await button('Save').click();
    await expect(dialog).toBeHidden();
  });

  await test.step('test calls', async () => {
    await button('Test call').click();
    await dialog.getByLabel('Customer').fill('cus_77120');
    await dialog.getByLabel('order_id').fill('all');
    await button('Send').click();
    await expect(dialog.getByRole('alert')).toContainText('order_id');
    expect(shop.requests).toEqual([]);

    await dialog.getByLabel('order_id').fill('ORD-31005');
    await choose('currency', 'USD');
    await button('Send').click();
    await expect(dialog.getByRole('region', { name: /^Result/ })).toContainText('Oak bookshelf');
    await expect(dialog.getByRole('region', { name: 'Sent' })).toContainText(/Bearer \w+ ••••/);
    expect(await page.content()).not.toContain(SHOP_TOKEN);

    await dialog.getByRole('radio', { name: 'Exactly as pasted' }).click();
    await button('Send').click();
    await expect(dialog.getByRole('region', { name: /^Result/ })).toContainText('Desk lamp');
    await button('Done').click();
    expect(shop.requests.map(({ url, headers }) => [url, headers.authorization, headers['x-shopper-email']])).toEqual([
      [
        '/v2/customers/cus_77120/orders/ORD-31005?expand=items%20%26%20notes&currency=USD',
        `Bearer ${SHOP_TOKEN}`,
        'second.shopper@example.com',
      ],
      [`${orderPath}?expand=items%20%26%20notes&currency=EUR`, `Bearer ${SHOP_TOKEN}`, 'first.shopper@example.com'],
    ]);
  });

  await test.step('shape', async () => {
    await expect(page.getByText('Nothing is hidden yet')).toBeVisible();
    await expect(preview).toContainText('supplier_cost');
    await expect(shown('status')).toBeChecked();
    await shown('items[].supplier_cost').click();
    await expect(preview).not.toContainText('supplier_cost');
    await expect(preview).toContainText('delivered');
    await shown('every field').click();
    await expect(preview).toContainText('supplier_cost');
    await shown('every field').click();
    await shown('status').click();
    await expect(preview).toHaveText('{ "status": "delivered" }');
    await shown('status').click();
    await saved();
    await page.reload();
    await expect(preview).toHaveText('{}');
    expect((await signedIn.api('POST', '/api/tools/get_order/test', { asImported: true })).result).toEqual({});

    for (const path of ['status', 'items', 'items[].supplier_cost', 'items[].qty']) await shown(path).click();
    await type('Cap of items', '2');
    await button('Add derived field').click();
    await choose('Operation of count', 'sum');
    await choose('Source of sum', 'items[].price');
    await type('Name of sum', 'total');
    const items = [
      { name: 'Desk lamp', price: '64.10' },
      { name: 'Bulb set', price: '12.20' },
    ];
    await expect
      .poll(async () => JSON.parse(await preview.innerText()))
      .toEqual({ status: 'delivered', items, total: 76.6 });
    await expect(page.getByRole('figure', { name: 'Tokens' })).toContainText(/[6-9]\d% fewer/);
    await expect(page.getByText('Nothing is hidden yet')).toBeHidden();
  });

  await test.step('a check stops publishing until it is met', async () => {
    await button('Confirm review').click();
    await button('Publish').click();
    await expect(page.getByLabel('Tool description')).toBeFocused();
    await expect(checks).toContainText('Say what the tool does');
    expect((await signedIn.api('GET', '/api/tools/get_order')).versions).toEqual([]);
    await type('Tool description', 'Looks up one of this customer’s orders.');
    await button('Confirm review').click();
    await button('Publish').click();
    await expect(page.getByText('Published v1')).toBeVisible();
  });

  const { versions } = await signedIn.api('GET', '/api/tools/get_order');
  expect(versions[0].definition.shape).toEqual({
    show: ['status', 'items[].name', 'items[].price'],
    limit: { items: 2 },
    derive: { total: { op: 'sum', of: 'items[].price' } },
  });

  await test.step('flows stay pinned, and keep the tool from being deleted', async () => {
    const config = { tool: 'get_order', version: 1, with: { order_id: 'ORD-1', currency: 'EUR' } };
    await signedIn.api('PUT', '/api/flows/support', flowAround('Support', { id: 'order', kind: 'tool', config }));
    await page.reload();
    await type('Timeout in seconds', '5');
    await saved();
    await expect(button('1 flow stays pinned to v1 until rebound')).toBeVisible();
    await button(/revisions$/).click();
    await expect(dialog.getByRole('article').first()).toContainText(signedIn.email);
    await expect(dialog.getByRole('article').last()).toContainText('Imported from a cURL command');
    await dialog.getByRole('tab', { name: 'Versions' }).click();
    await expect(dialog.getByRole('article', { name: 'Not published yet' })).toContainText(/timeout: \d+ → 5/);
    await page.keyboard.press('Escape');
    await button('Delete get_order').click();
    await button('Delete').click();
    await expect(dialog.getByRole('alert')).toContainText('Support (support)');
  });

  const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state]));
  expect(kept + (await page.content())).not.toContain(SHOP_TOKEN);
});

test('a write asks first, and a list of objects is constrained by its fields', async ({ page, shop, signedIn }) => {
  const { button, dialog, choose, reclassify, checks, selector } = studioOn(page);
  const curl = `curl ${shop.url}${orderPath}/refunds -H 'Authorization: Bearer <token>' --json '{"items":[{"sku":"A-1","quantity":1}]}'`;
  await signedIn.api('POST', '/api/tools/refund/import', { curl });
  await page.goto('/tools/api/refund');
  await checks.getByRole('button', { name: /choose a secret/ }).click();
  await expect(selector('Authorization')).toBeFocused();
  const secretButton = page.getByRole('button', { name: 'Secret for Authorization' });
  await secretButton.click();
  await dialog.getByLabel('Value', { exact: true }).fill(SHOP_TOKEN);
  await button('Save').click();
  await expect(secretButton).toHaveText(/^secrets\.REFUND/);
  expect(await page.content()).not.toContain(SHOP_TOKEN);

  await reclassify('items', 'AI-fillable');
  await button(/^Constraints of items:/).click();
  await dialog.getByRole('group', { name: 'quantity' }).getByLabel('Maximum').fill('3');
  await dialog.getByLabel('New field’s name').fill('damaged');
  await button('Add field').click();
  await choose('Type', 'True or false');
  await button('Save').click();

  await button('Test call').click();
  await dialog.getByLabel('Customer').fill('cus_77120');
  await dialog.getByLabel('order_id').fill('ORD-31005');
  await dialog.getByLabel('items').fill('[{"sku":"A-1","quantity":4,"damaged":true}]');
  await button('Send').click();
  await button('Send it').click();
  await expect(dialog.getByRole('alert')).toContainText('quantity');
  await dialog.getByLabel('items').fill('[{"sku":"A-1","quantity":3,"damaged":true}]');
  await button('Send').click();
  await button('Cancel').click();
  await button('Send').click();
  await button('Send it').click();
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText('Answered 201');
  expect(shop.requests.map(({ method, body }) => [method, body])).toEqual([
    ['POST', '{"items":[{"sku":"A-1","quantity":3,"damaged":true}]}'],
  ]);
});

test('a change made elsewhere is loaded, and is not confirmed unseen', async ({ page, shop, signedIn: { api } }) => {
  const { button, type, saved, dialog } = studioOn(page);
  await api('POST', '/api/tools/get_order/import', { curl: getOrder(shop) });
  await page.goto('/tools/api/get_order');
  await saved();
  await api('PATCH', '/api/tools/get_order', { timeout: 7 });
  await type('Tool description', 'Mine');
  await expect(page.getByText('This draft was changed elsewhere')).toBeVisible();
  await saved();
  await expect(page.getByLabel('Timeout in seconds')).toHaveValue('7');

  await api('PATCH', '/api/tools/get_order', { timeout: 8 });
  await button('Confirm review').click();
  await expect(page.getByLabel('Timeout in seconds')).toHaveValue('8');
  expect(await api('GET', '/api/tools/get_order/draft')).toMatchObject({ description: 'Mine', reviewed: false });

  await api('PATCH', '/api/tools/get_order', { effect: 'write' });
  await button('Test call').click();
  await dialog.getByRole('radio', { name: 'Exactly as pasted' }).click();
  await button('Send').click();
  await expect(dialog.getByRole('alert')).toContainText('changed elsewhere');
  expect(shop.requests).toEqual([]);
  await button('Done').click();

  const fields = Array.from({ length: 200 }, (_, index) => `-H 'X-Hint-${index}: on'`);
  await button('Paste again').click();
  await dialog.getByLabel('Command').fill(`${getOrder(shop)} ${fields.join(' ')}`);
  await button('Replace the request').click();
  await expect(button(/^Show 2\d\d more fixed parameters$/)).toBeVisible();
  await expect(page.getByLabel('Tool description')).toHaveValue('Mine');
  await button(/^Find X-Hint-150 /).click();
  await expect(page.getByLabel('Value of X-Hint-150')).toBeInViewport();
});

test('a secret is rotated or pasted again in place, and names all that uses it', async ({
  page,
  shop,
  signedIn: { api },
}) => {
  const { button, dialog } = studioOn(page);
  const secrets = async () => (await api('GET', '/api/secrets')).items.map(({ name }) => name);
  const sent = async () => {
    await api('POST', '/api/tools/get_order/test', { asImported: true });
    return shop.requests.at(-1).headers.authorization;
  };
  async function pasteAgain(token, isReplacing) {
    await button('Paste again').click();
    await dialog.getByLabel('Command').fill(getOrder(shop).replace(SHOP_TOKEN, token));
    await expect(
      dialog.getByText(isReplacing ? 'Published versions send it' : 'also used by the flow ping'),
    ).toBeVisible();
    await expect(dialog.getByRole('switch')).toBeChecked({ checked: isReplacing });
    await button('Replace the request').click();
    await expect(dialog).toBeHidden();
  }
  await api('POST', '/api/tools/get_order/import', { curl: getOrder(shop) });
  const [secret] = await secrets();
  await page.goto('/tools/api/get_order');
  for (const token of ['second-token-83920174', '<token>']) {
    await pasteAgain(token, true);
    expect([await secrets(), await sent()]).toEqual([[secret], 'Bearer second-token-83920174']);
  }

  const headers = { Authorization: `Bearer {{ secrets.${secret} }}` };
  const config = { tool: 'http_request', with: { url: shop.url, headers } };
  await api('PUT', '/api/flows/ping', flowAround('Ping', { id: 'call', kind: 'tool', config }));
  await page.goto('/settings/secrets');
  await expect(page.getByRole('list', { name: 'Secrets' })).toContainText('Used by get_order, the flow ping');
  await button(`Replace ${secret}`).click();
  await dialog.getByLabel('Value').fill('Bearer third-token-55018263');
  await button('Save secret').click();
  await expect(dialog).toBeHidden();
  expect(await sent()).toBe('Bearer third-token-55018263');

  await page.goto('/tools/api/get_order');
  await pasteAgain('third-token-55018263', false);
  expect(await secrets()).toEqual([secret]);
  await pasteAgain('fourth-token-71625340', false);
  expect(await secrets()).toEqual([secret, `${secret}_2`]);
});

test('a sample comes from a run or a paste, and paths that it lacks stay in view', async ({ page, shop, signedIn }) => {
  const { api } = signedIn;
  const { button, dialog, preview, shown, saved } = studioOn(page);
  await api('POST', '/api/tools/get_order/import', { curl: getOrder(shop) });
  await api('PATCH', '/api/tools/get_order', { shape: { show: ['id', 'status'] } });
  const { run } = await api('POST', '/api/tools/get_order/test', { asImported: true });
  await api('POST', '/api/tools/get_order/test', { arguments: { order_id: 'ORD-31005' }, customer: 'cus_77120' });
  await page.goto('/tools/api/get_order');
  await expect(preview).toContainText('ORD-31005');
  await page.goto(`/tools/api/get_order?run=${run}`);
  await expect(preview).toContainText('ORD-20417');

  const sent: string[] = [];
  page.on('request', (request) => sent.push(request.url() + request.postData()));
  await button('Paste a sample').click();
  await dialog.getByRole('textbox').fill('{"id": 9007199254740993, "note": "For my eyes"}');
  await button('Use this sample').click();
  await expect(preview).toHaveText('{ "id": 9007199254740993 }');
  await expect(page.getByRole('row').filter({ has: shown('status') })).toContainText('Not in the sample');
  await shown('status').click();
  await saved();
  expect((await api('GET', '/api/tools/get_order/draft')).shape.show).toEqual(['id']);
  expect(sent.join()).not.toContain('For my eyes');
});

test('operations are imported from an uploaded OpenAPI document', async ({ page, shop, signedIn: { api } }) => {
  const { button, dialog } = studioOn(page);
  await api('POST', '/api/tools/list_orders/import', { curl: `curl ${shop.url}/orders` });
  const document = `openapi: 3.0.3
info: { title: Shop, version: '2' }
servers: [{ url: '${shop.url}/v2' }]
paths:
  /orders:
    get: { operationId: listOrders, summary: Lists orders, responses: {} }
  /orders/{order_id}:
    get:
      operationId: getOrder
      summary: Reads one order
      parameters: [{ name: order_id, in: path, required: true, schema: { type: string } }]
      responses: {}
  /health:
    get: { operationId: health, responses: {} }
`;
  await page.goto('/tools/import');
  await page.getByRole('radio', { name: 'OpenAPI document' }).click();
  const chooser = page.waitForEvent('filechooser');
  await button('Upload a file').click();
  await (await chooser).setFiles({ name: 'shop.yaml', mimeType: 'text/yaml', buffer: Buffer.from(document) });
  await page.getByLabel('Search operations').fill('order');
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await button('Import 2 operations').click();
  await expect(page.getByText('1 of 2 imported')).toBeVisible();
  await expect(page.getByRole('row', { name: /Lists orders/ })).toContainText('There is already a tool "list_orders"');
  await page.getByLabel('Name for GET /orders', { exact: true }).fill('all_orders');
  await button('Import 1 operation').click();
  await expect(page.getByRole('link', { name: 'Review all_orders' })).toBeVisible();

  await page.getByRole('link', { name: 'Review get_order' }).click();
  await expect(page.getByRole('figure', { name: 'Signature' })).toHaveText('get_order(order_id)');
  await expect(page.getByLabel('Tool description')).toHaveValue(/^Reads one order/);
  await button('Delete get_order').click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(page).toHaveURL('/tools');
  const { items } = await api('GET', '/api/tools');
  expect(items.flatMap(({ kind, name }) => (kind === 'api' ? name : []))).toEqual(['all_orders', 'list_orders']);
});
