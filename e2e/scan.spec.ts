import { canvasEdge, canvasNode, expectSaved } from './support/canvas.ts';
import { expect, flowAround, test } from './support/shop.ts';

const reader = (url: string) => ({
  format: 1,
  name: 'reader',
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    { id: 'link', kind: 'set', config: { value: url } },
    { id: 'fetch', kind: 'tool', config: { tool: 'http_request', with: { url: '{{ link }}' } } },
    { id: 'respond', kind: 'respond', config: { value: '{{ fetch.body }}' } },
  ],
  edges: [
    { from: 'start', to: 'link' },
    { from: 'link', to: 'fetch' },
    { from: 'fetch', to: 'respond' },
  ],
});

test('a finding appears on editing, shows its path, and is fixed by one click that can be undone', async ({
  page,
  signedIn,
}) => {
  await signedIn.api('POST', '/api/flows', reader('https://example.com'));
  await page.goto('/flows/reader');
  await expect(page.getByRole('button', { name: 'Scan: clear' })).toBeVisible();
  await canvasNode(page, 'link').click();
  await page.getByRole('textbox', { name: 'Value' }).fill('{{ input.url }}');
  await expect(canvasNode(page, 'fetch').getByRole('img', { name: '1 finding' })).toBeVisible();

  await page.getByRole('button', { name: 'Scan: 1 finding' }).click();
  await page.getByRole('button', { name: /high Open host/ }).click();
  await expect(canvasEdge(page, 'start', 'link')).toHaveClass(/on-path/);
  await expect(canvasNode(page, 'fetch')).toHaveClass(/on-path/);
  await expect(canvasEdge(page, 'fetch', 'respond')).not.toHaveClass(/on-path/);

  const shown = page.getByRole('region', { name: 'Finding on show' });
  await shown.getByRole('button', { name: 'Ask a person before each call' }).click();
  await expect(canvasNode(page, 'fetch').getByText('Approval')).toBeVisible();
  await expect(canvasNode(page, 'fetch')).not.toHaveClass(/on-path/);
  await page.getByRole('button', { name: 'Scan: 1 finding' }).click();
  await expect(page.getByRole('button', { name: /low Open host/ })).toBeVisible();
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Scan: 1 finding' }).click();
  await expect(page.getByRole('button', { name: /high Open host/ })).toBeVisible();
  await expectSaved(page);
});

test('publishing takes a reason for a high finding, which then shows who accepted it', async ({ page, signedIn }) => {
  await signedIn.api('PUT', '/api/flows/inner', reader('{{ input.url }}'));
  await signedIn.api('POST', '/api/flows/inner/publish', { acceptFindings: 'Only other flows call it' });
  const flow = reader('{{ input.url }}');
  const sub = { id: 'sub', kind: 'flow', config: { flow: 'inner', input: '{{ input }}' } };
  await signedIn.api('POST', '/api/flows', {
    ...flow,
    nodes: [...flow.nodes, sub],
    edges: [...flow.edges, { from: 'start', to: 'sub' }],
  });
  await page.goto('/flows/reader');
  await page.getByRole('button', { name: 'Publish v1' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('Fix or accept 2 high findings first')).toBeVisible();
  await expect(dialog.getByRole('button', { name: 'Accept and publish' })).toBeDisabled();
  await dialog.getByLabel('Reason for accepting').fill('Only our crawler has a key');
  await dialog.getByRole('button', { name: 'Accept and publish' }).click();
  await page.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('button', { name: 'Scan: 2 accepted' }).click();
  await expect(page.getByRole('list', { name: 'Findings' }).getByRole('listitem')).toContainText(
    Array(2).fill(new RegExp(`Accepted by ${signedIn.email}.*Only our crawler has a key`)),
  );
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Publish v2' }).click();
  await dialog.getByRole('button', { name: 'Publish', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'v2 is live' })).toBeVisible();
});

test('publishing lists medium findings, and the fix for a typed credential stores it', async ({
  page,
  shop,
  signedIn,
}) => {
  const headers = { Authorization: 'Bearer 9f8e7d6c5b4a3f2e' };
  const config = { tool: 'http_request', with: { url: `${shop.url}/orders`, headers } };
  const flow = flowAround('Orders', { id: 'orders', kind: 'tool', config }) as { nodes: { config: object }[] };
  Object.assign(flow.nodes[0]?.config ?? {}, { triggers: [{ kind: 'webhook', id: 'hook', enabled: true }] });
  await signedIn.api('PUT', '/api/flows/orders', flow);
  await page.goto('/flows/orders');
  await page.getByRole('button', { name: 'Publish v1' }).click();
  await expect(page.getByRole('region', { name: 'Medium findings' })).toContainText('Unbounded spend');

  await page.getByRole('button', { name: 'Move it to a secret' }).click();
  const moving = page.getByRole('dialog', { name: 'Move it to a secret' });
  await expect(moving).toContainText(shop.url);
  await moving.getByLabel('Name').fill('SHOP_TOKEN');
  await moving.getByRole('button', { name: 'Store and use' }).click();
  await expect(moving.getByRole('alert')).toContainText('There is already a secret');
  await moving.getByLabel('Name').fill('ORDERS');
  await moving.getByRole('button', { name: 'Store and use' }).click();
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await page.getByRole('button', { name: 'Done' }).click();

  await page.reload();
  await page.getByRole('button', { name: /^Scan: / }).click();
  await expect(page.getByRole('list', { name: 'Findings' })).not.toContainText('Secret exposure');
  await shop.run('orders', {});
  expect(shop.requests.map((request) => request.headers.authorization)).toEqual([headers.Authorization]);
});
