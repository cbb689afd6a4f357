import type { Page } from '@playwright/test';
import { canvasEdge, canvasNode, openNode, wire } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function newFlow(page: Page, name: string) {
  await page.goto('/');
  await button(page, 'New flow').click();
  await page.getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
  await expect(canvasNode(page, 'start')).toBeVisible();
}

/** Adds a node by keyboard: `Shift+A` after another node, `a` inside it. */
async function add(page: Page, keys: string, beside: string, id: string) {
  await openNode(page, beside);
  await page.keyboard.press(keys);
  await expect(page.locator('[cmdk-input]:focus')).toBeVisible();
  await page.keyboard.type(`${id}\n`);
  const panel = page.getByRole('complementary', { name: 'Node settings' });
  await expect(panel.getByLabel('Id', { exact: true })).toHaveValue(id);
  return panel;
}

async function testRun(page: Page) {
  await button(page, 'Test run').click();
  await button(page, 'Run').click();
  return page.getByRole('region', { name: 'Test run' });
}

test('a loop gives its step’s values, with no result written by hand', async ({ page, signedIn: _ }) => {
  await newFlow(page, 'Words');
  const panel = await add(page, 'Shift+A', 'start', 'each');
  await panel.getByLabel('Items').fill('{{ "a b" | split: " " }}');
  await add(page, 'a', 'each', 'set');
  await panel.getByLabel('Value', { exact: true }).fill('{{ each.item }}!');
  await button(page, 'Fit the flow').click();
  await expect(canvasNode(page, 'respond')).toBeInViewport({ ratio: 1 });
  await wire(page, 'each', 'respond');
  await expect(await testRun(page)).toContainText('Output["a!","b!"]');

  await add(page, 'Shift+A', 'set', 'json_stringify');
  await button(page, 'Use json_stringify').click();
  await openNode(page, 'each');
  await expect(panel.getByLabel('Result of a pass')).toHaveValue('{{ json_stringify }}');
});

test('a command pasted on the canvas comes back as the selected agent’s tool', async ({
  page,
  context,
  signedIn: _,
}) => {
  await newFlow(page, 'Shop');
  await add(page, 'Shift+A', 'start', 'agent');
  await context.grantPermissions(['clipboard-write']);
  await page.evaluate("navigator.clipboard.writeText('curl https://shop.example/orders/ORD-1001')");
  await page.keyboard.press('ControlOrMeta+v');
  await button(page, 'Import and review').click();
  await page.getByLabel('Tool description').fill('Looks up an order.');
  await button(page, 'Confirm review').click();
  await button(page, 'Publish').click();
  await expect(page).toHaveURL('/flows/shop');
  await expect(canvasEdge(page, 'agent (tools)', 'get_order')).toBeAttached();
});

test('a new case takes the caret, and letters typed in the panel leave the canvas alone', async ({
  page,
  signedIn: _,
}) => {
  await newFlow(page, 'Triage');
  const panel = await add(page, 'Shift+A', 'start', 'branch');
  await button(page, 'Add a case').click();
  await page.keyboard.type('urgent\n');
  await expect(panel.getByLabel('Case name').last()).toHaveValue('urgent');
  await button(page, 'Connections').press('n');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Connections')).toHaveAttribute('aria-expanded', 'true');
  await expect(canvasNode(page, 'note')).toHaveCount(0);
});

test('a sub-flow’s input has one editor at a time, and says what it lacks', async ({ page, signedIn: { api } }) => {
  await newFlow(page, 'Escalate');
  await api('POST', '/api/flows/escalate/publish', {});
  await newFlow(page, 'Triage');
  const panel = await add(page, 'Shift+A', 'start', 'flow');
  await panel.getByRole('combobox', { name: 'Flow' }).click();
  await page.getByRole('option', { name: /^Escalate/ }).click();
  await expect(panel).toContainText('The call fails without it.');
  await expect(panel.getByLabel('Input', { exact: true })).toHaveCount(0);
  await panel.getByLabel('Value of message').fill('Help');
  await expect(panel).not.toContainText('The call fails without it.');
  await button(page, 'Set the input as one value').click();
  await expect(panel.getByLabel('Input', { exact: true })).toHaveValue(/"message": "Help"/);
  await expect(panel.getByLabel('Value of message')).toHaveCount(0);
});
