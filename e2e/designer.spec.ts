import type { Page } from '@playwright/test';
import type { Api } from './support/account.ts';
import { canvasEdge, canvasNode, dragFromPalette, expectSaved, openNode, wire } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

const start = { id: 'start', kind: 'start' };
const respond = { id: 'respond', kind: 'respond', config: { value: '{{ note.text }}' } };
const note = { id: 'note', kind: 'set', config: { value: { text: '{{ input.message }}' } } };
const chain = {
  nodes: [start, note, respond],
  edges: [
    { from: 'start', to: 'note' },
    { from: 'note', to: 'respond' },
  ],
};

async function openFlow(page: Page, api: Api, graph: object) {
  await api('POST', '/api/flows', { format: 1, name: 'Sketch', ...graph });
  await page.goto('/flows/sketch');
  await expect(canvasNode(page, 'start')).toBeVisible();
}

const stored = (api: Api) =>
  api<{
    revision: number;
    flow: { name: string; nodes: { config: object; position: { y: number } }[]; edges: object[] };
  }>('GET', '/api/flows/sketch');

async function testRun(page: Page) {
  await page.getByRole('button', { name: 'Test run', exact: true }).click();
  await page.getByRole('dialog').getByLabel('Input').fill('{"message": "Hello"}');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  return page.getByRole('region', { name: 'Test run' });
}

test('a script and a value are picked from menus, and the scripted agent runs', async ({ page, signedIn: { api } }) => {
  const end = { id: 'respond', kind: 'respond', position: { x: 640, y: 0 }, config: { value: '' } };
  await openFlow(page, api, { nodes: [{ ...start, position: { x: 0, y: 0 } }, end], edges: [] });
  await dragFromPalette(page, 'Agent', { x: 625, y: 250 });
  await wire(page, 'start', 'agent');
  await wire(page, 'agent', 'respond');
  await dragFromPalette(page, 'JSON Parse', canvasNode(page, 'agent'));
  await expect(canvasNode(page, 'agent')).toContainText('Scripted · max');

  const panel = await openNode(page, 'agent');
  await panel.getByRole('button', { name: 'Add a tool call' }).click();
  await page.getByRole('menuitem', { name: 'json_parse' }).click();
  await openNode(page, 'respond');
  await panel.getByRole('button', { name: 'Insert a value' }).click();
  await page.getByRole('option', { name: 'agent.text' }).click();
  await expect(panel.getByLabel('Output')).toHaveValue('{{ agent.text }}');

  const drawer = await testRun(page);
  await expect(drawer).toContainText('Succeeded');
  await expect(drawer).toContainText('This is a scripted answer.');
  await expect(canvasNode(page, 'json_parse').getByRole('img', { name: 'Succeeded' })).toBeVisible();
});

test('a wire is refused with its reason, and opening a flow saves nothing', async ({ page, signedIn: { api } }) => {
  await openFlow(page, api, chain);
  const before = await stored(api);
  await wire(page, 'note', 'start');
  await expect(page.getByText('Nothing can lead into "start"').first()).toBeVisible();
  await expect(canvasEdge(page, 'note', 'start')).toHaveCount(0);
  await openNode(page, 'note');
  await page.getByRole('link', { name: 'Flows' }).first().click();
  await expect(page).toHaveURL(/\/flows$/);
  expect(await stored(api)).toEqual(before);
  expect(before.flow.nodes[0]).not.toHaveProperty('position');
});

test('problems show as you type, keep half-typed JSON, and block publishing', async ({ page, signedIn: { api } }) => {
  await openFlow(page, api, chain);
  const panel = await openNode(page, 'respond');
  await panel.getByLabel('Output').fill('{{ note.txt }}');
  await expect(panel.getByRole('alert')).toHaveText('"note" has no field "txt". It has text.');
  await expect(canvasNode(page, 'respond').getByRole('img', { name: '1 problem' })).toBeVisible();

  await openNode(page, 'note');
  await panel.getByLabel('Value', { exact: true }).fill('{"txt": ');
  await openNode(page, 'start');
  await panel.getByRole('radio', { name: 'JSON' }).click();
  await panel.getByLabel('Input schema').fill('{"type": "objct"}');
  await page.getByRole('button', { name: '3 problems' }).waitFor();
  await page.getByRole('button', { name: 'Publish v1' }).click();
  await expect(page.getByRole('button', { name: 'Publish', exact: true })).toBeDisabled();
  await page.getByRole('button', { name: /not valid JSON/ }).click();
  await expect(panel.getByLabel('Value', { exact: true })).toHaveValue('{"txt": ');
});

test('edits outlast an outage and a reload, and can be undone', async ({ page, signedIn: { api } }) => {
  await openFlow(page, api, chain);
  await page.route('**/draft', (route) => route.abort());
  const panel = await openNode(page, 'note');
  await panel.getByLabel('Id', { exact: true }).fill('memo');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('status', { name: 'Save state' })).toHaveText('Not saved, retrying');
  await page.unroute('**/draft');
  await expectSaved(page);

  await page.reload();
  await expect(canvasEdge(page, 'memo', 'respond')).toBeAttached();
  await expect(canvasNode(page, 'respond')).toContainText('{{ memo.text }}');
  await openNode(page, 'memo');
  await page.keyboard.press('Delete');
  await expect(canvasNode(page, 'memo')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(canvasEdge(page, 'start', 'memo')).toBeAttached();
});

test('a renamed case keeps its edge, and a run shows the way not taken', async ({ page, signedIn: { api } }) => {
  await openFlow(page, api, {
    nodes: [start, { id: 'triage', kind: 'branch', config: { cases: [{ port: 'yes', when: 'input.urgent' }] } }, note],
    edges: [
      { from: 'start', to: 'triage' },
      { from: 'triage', port: 'yes', to: 'note' },
    ],
  });
  const panel = await openNode(page, 'triage');
  await panel.getByLabel('Case name').fill('urgent');
  await page.keyboard.press('Enter');
  await expect(canvasEdge(page, 'triage (urgent)', 'note')).toBeAttached();

  await wire(page, 'triage', { x: 500, y: 700 }, 'else');
  await page.getByRole('combobox', { name: 'Search nodes' }).fill('delay');
  await page.keyboard.press('Enter');
  await panel.getByRole('textbox', { name: 'seconds' }).fill('600');
  const drawer = await testRun(page);
  await expect(canvasNode(page, 'note')).toContainText('Skipped');
  await expect(canvasNode(page, 'delay')).toContainText('Waiting');
  await drawer.getByRole('button', { name: 'Cancel' }).click();
  await expect(canvasNode(page, 'delay')).toContainText('Cancelled');
});

test('the model is told only of the key that it fills', async ({ page, signedIn: { api } }) => {
  const agent = {
    id: 'agent',
    kind: 'agent',
    config: { model: 'scripted/turns', prompt: 'Hi', script: [{ text: 'Hi' }] },
  };
  await openFlow(page, api, {
    nodes: [start, agent, { id: 'weather', kind: 'tool', config: { tool: 'http_request' } }],
    edges: [
      { from: 'start', to: 'agent' },
      { from: 'agent', port: 'tools', to: 'weather' },
    ],
  });
  const panel = await openNode(page, 'weather');
  for (const name of ['url', 'params']) {
    await panel.getByRole('button', { name: `Who fills ${name}` }).click();
    await page.getByRole('menuitemradio', { name: 'I set it' }).click();
  }
  await panel.getByRole('textbox', { name: 'url' }).fill('https://weather.example/now');
  await panel.getByRole('button', { name: 'Add a key that the model fills' }).click();
  await panel.getByRole('textbox', { name: 'Key that the model fills' }).fill('city');
  await page.keyboard.press('Enter');
  await panel.getByLabel('Allowed values of params.city').fill('Paris, Rome');
  await page.keyboard.press('Enter');
  await expectSaved(page);
  expect((await stored(api)).flow.nodes[2]?.config).toEqual({
    tool: 'http_request',
    with: { url: 'https://weather.example/now', params: {} },
    fill: { 'params.city': { type: 'string', enum: ['Paris', 'Rome'] } },
  });
  await panel.getByRole('tab', { name: 'What the model is told' }).click();
  await expect(panel.getByRole('tabpanel')).toContainText('Rome');
  await expect(panel.getByRole('tabpanel')).not.toContainText('weather.example');
});

test('a moved node and a deleted edge are saved on leaving', async ({ page, signedIn: { api } }) => {
  const nodes = chain.nodes.map((node, index) => ({ ...node, position: { x: index * 320, y: 0 } }));
  await openFlow(page, api, { ...chain, nodes });
  await canvasEdge(page, 'start', 'note').press('Enter');
  await page.getByRole('button', { name: 'Delete edge' }).click();
  await canvasNode(page, 'respond').hover();
  await page.mouse.down();
  await page.mouse.move(1100, 700, { steps: 8 });
  await page.mouse.up();
  await page.getByRole('link', { name: 'Flows' }).first().click();
  await expect(page).toHaveURL(/\/flows$/);
  const { flow } = await stored(api);
  expect(flow.edges).toEqual([{ from: 'note', to: 'respond' }]);
  expect(flow.nodes[2]?.position.y).toBeGreaterThan(100);
});

test('a template completes filters, names its faults, and shows every digit', async ({ page, signedIn: { api } }) => {
  const input = { type: 'object', properties: { amount: {} }, additionalProperties: false };
  const kept = { ...note, config: { value: { text: '{{ input.amount }}' } } };
  await openFlow(page, api, { ...chain, nodes: [{ ...start, config: { input } }, kept, respond] });
  await page.getByRole('button', { name: 'Test run', exact: true }).click();
  await page.getByRole('dialog').getByRole('radio', { name: 'JSON' }).click();
  await page.getByRole('dialog').getByLabel('Input').fill('{"amount": 12345678901234567.89}');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText('12345678901234567.89');

  const panel = await openNode(page, 'respond');
  const output = panel.getByLabel('Output', { exact: true });
  await output.fill('{{ input.amout }}');
  await expect(panel).toContainText('"input" has no field "amout". It has amount.');
  await output.fill('{{ input.amount + 1 }}');
  await expect(panel).toContainText('(a | plus: b)');
  await output.fill('{{ "**a**" | markdown }}');
  await expect(panel).toContainText('<p><strong>a</strong></p>');
  await output.fill('{{ input.amount | mo');
  await page.getByRole('option', { name: /^money/ }).click();
  await output.pressSequentially(': "USD" }}');
  await expect(panel).toContainText('$12,345,678,901,234,567.89');
  await expectSaved(page);
  await page.reload();
  await expect(await openNode(page, 'respond')).toContainText('$12,345,678,901,234,567.89');

  const { items } = await api<{ items: { id: string }[] }>('GET', '/api/runs');
  await page.goto(`/runs/${items[0]?.id}`);
  await expect(page.getByText('12345678901234567.89').first()).toBeVisible();
});
