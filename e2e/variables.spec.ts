import { expectAccessible } from './support/axe.ts';
import { expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/shop.ts';

const flow = {
  format: 1,
  name: 'Greeting',
  nodes: [
    { id: 'start', kind: 'start' },
    { id: 'reply', kind: 'respond', config: { value: '' } },
  ],
  edges: [{ from: 'start', to: 'reply' }],
};

test('a variable is missed, set, completed, read in a run, changed, and kept while it is live', async ({
  page,
  signedIn: { api },
}) => {
  await api('POST', '/api/flows', flow);
  const dialog = page.getByRole('dialog');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const row = page.getByRole('list', { name: 'Variables' }).getByRole('listitem');

  await page.goto('/flows/greeting');
  const panel = await openNode(page, 'reply');
  await panel.getByLabel('Output').fill('{{ vars.TEAM }}');
  await expect(panel).toContainText('There is no variable "TEAM"');
  await expectSaved(page);

  await page.goto('/settings/variables');
  await expect(row).toContainText(['Not setUsed by the flow greeting (draft)']);
  await button('Set TEAM').click();
  await dialog.getByLabel('Value').fill('Billing\n');
  await expectAccessible(page, 'a variable’s dialog');
  await button('Save variable').click();
  await expect(row).toContainText(['TEAMBilling']);

  await page.getByRole('link', { name: 'greeting' }).click();
  await openNode(page, 'reply');
  await panel.getByLabel('Output').fill('From ');
  await page.keyboard.type('{{va\n.');
  await expect(panel.getByRole('option')).toHaveText(['TEAM"Billing"']);
  await page.keyboard.press('Tab');
  await expect(panel.getByRole('note', { name: 'Preview' })).toHaveText('From Billing');
  await expectSaved(page);
  await api('POST', '/api/flows/greeting/publish', {});
  await api('POST', '/run/greeting', {});

  await page.goto('/settings/variables');
  await button('Change TEAM').click();
  await dialog.getByLabel('Value').fill('Sales');
  await page.context().setOffline(true);
  await button('Save variable').click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await page.context().setOffline(false);
  await button('Save variable').click();
  await expect(dialog).toBeHidden();
  await page.reload();
  await expect(row).toContainText(['TEAMSales']);
  await button('Remove TEAM').click();
  await button('Remove').click();
  await expect(page.getByText('vars.TEAM is used by the live flow "greeting"')).toBeVisible();

  const { items } = await api<{ items: [{ id: string }] }>('GET', '/api/runs');
  await page.goto(`/runs/${items[0].id}`);
  await expect(page.getByRole('region', { name: 'Variables' })).toContainText('Billing');
});

test('a tool’s origin becomes a variable in the studio, and Settings names the secret that stays behind', async ({
  page,
  shop,
  signedIn: { api },
}) => {
  const dialog = page.getByRole('dialog');
  const curl = `curl ${shop.url}/orders/1042 -H 'Authorization: Bearer tok_9fJ2kLq8Zx7Vb3Nm5Rt1'`;
  await api('POST', '/api/tools/order/import', { curl });
  await page.goto('/tools/api/order');
  await page.getByRole('button', { name: 'Take the origin from a variable' }).click();
  await expect(dialog.getByLabel('Origin in this workspace')).toHaveValue(shop.url);
  await dialog.getByLabel('Name').fill('SHOP_URL');
  await dialog.getByRole('button', { name: 'Use variable' }).click();
  await expect(dialog).toBeHidden();
  await page.reload();
  await expect(page.getByLabel('Value of origin')).toHaveValue('{{ vars.SHOP_URL }}');

  await page.goto('/tools');
  await page.getByRole('button', { name: /MCP server/ }).click();
  await dialog.getByLabel('Name').fill('crm');
  await dialog.getByLabel('Origin').click();
  await page.getByRole('option', { name: 'vars.SHOP_URL' }).click();
  await expect(dialog.getByLabel('Address')).toHaveValue('{{ vars.SHOP_URL }}/mcp');
  await expect(dialog).toContainText(`Now ${shop.url}/mcp`);

  await api('PUT', '/api/variables/SHOP_URL', { value: 'https://shop.example' });
  await page.goto('/settings/variables');
  await expect(page.getByText('ORDER_AUTHORIZATION may not go to this origin')).toBeVisible();
  await expectAccessible(page, 'variables');
});
