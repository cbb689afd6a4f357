import { expectAccessible } from './support/axe.ts';
import { canvasNode, expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

const flow = {
  format: 1,
  name: 'Greeting',
  nodes: [
    { id: 'start', kind: 'start' },
    { id: 'reply', kind: 'respond', config: { value: '' } },
  ],
  edges: [{ from: 'start', to: 'reply' }],
};

test('a field is made visible, offered to templates, read in a run, and hidden again', async ({
  page,
  signedIn: { api },
}) => {
  await api('PUT', '/api/customers/ann', { fields: { plan: 'Business', email: 'ann@example.com' } });
  await api('POST', '/api/flows', flow);
  const plan = page.getByRole('switch', { name: 'plan' });
  const dialog = page.getByRole('dialog');

  await page.goto('/customers');
  await plan.click();
  await dialog.getByRole('button', { name: 'Make visible' }).click();
  await expect(plan).toBeChecked();
  await page.reload();
  await expect(plan).toBeChecked();
  await expect(page.getByRole('switch', { name: 'email' })).not.toBeChecked();
  await expect(page.getByRole('row', { name: 'ann' }).getByTitle('Visible')).toHaveText('plan');
  await expectAccessible(page, 'visible fields');

  await page.goto('/flows/greeting');
  const panel = await openNode(page, 'reply');
  await panel.getByRole('button', { name: 'Insert a value' }).click();
  await expect(page.getByRole('option', { name: 'customer.' })).toHaveText(['customer.plan']);
  await page.getByRole('option', { name: 'customer.plan' }).click();
  await expect(panel.getByLabel('Output')).toHaveValue('{{ customer.plan }}');
  await expectSaved(page);
  await page.getByRole('button', { name: 'Test run', exact: true }).click();
  await dialog.getByLabel('Customer').fill('ann');
  await dialog.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(canvasNode(page, 'reply').getByRole('img', { name: 'Succeeded' })).toBeVisible();
  await openNode(page, 'reply');
  await expect(panel).toContainText('Business');
  await expect(panel).not.toContainText('redacted');

  await page.goto('/customers');
  await plan.click();
  await dialog.getByRole('button', { name: 'Hide' }).click();
  await expect(plan).not.toBeChecked();
  await page.goto('/flows/greeting');
  await expect(await openNode(page, 'reply')).toContainText('customer.plan is hidden');
});
