import type { Page } from '@playwright/test';
import type { Api } from './support/account.ts';
import { canvasEdge, canvasNode, expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

type Node = { id: string; kind: string; parent?: string; config: object; pinned?: unknown };

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const message = { type: 'string', examples: ['Hello'] };
const input = { type: 'object', properties: { message }, required: ['message'] };
const start: Node = { id: 'start', kind: 'start', config: { input } };
const respond = (value: unknown): Node => ({ id: 'respond', kind: 'respond', config: { value } });
const chain = (...ids: string[]) => ids.slice(1).map((to, index) => ({ from: ids[index], to }));

async function openFlow(page: Page, api: Api, nodes: Node[], edges: object[]) {
  await api('POST', '/api/flows', { format: 1, name: 'Sketch', nodes, edges });
  await page.goto('/flows/sketch');
  return async () => {
    await expectSaved(page);
    return (await api<{ flow: { nodes: Node[] } }>('GET', '/api/flows/sketch')).flow.nodes;
  };
}

async function expectOutput(page: Page, output: unknown) {
  await button(page, 'Test run').click();
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText(`Output${JSON.stringify(output)}`);
}

async function rename(page: Page, node: string, label: string, name: string) {
  await button(page, 'Fit the flow').click();
  const field = (await openNode(page, node)).getByLabel(label, { exact: true });
  await field.fill(name);
  await field.press('Enter');
}

test('an API tool that follows the latest version still does after a reload', async ({ page, signedIn: { api } }) => {
  async function publishTool(description: string) {
    await api('PATCH', '/api/tools/order', { description });
    await api('POST', '/api/tools/order/review', {});
    await api('POST', '/api/tools/order/publish', {});
  }
  await api('POST', '/api/tools/order/import', { curl: 'curl https://a.example/order' });
  await publishTool('Reads an order.');
  const order = { id: 'order', kind: 'tool', config: { tool: 'order' } };
  const stored = await openFlow(page, api, [start, order], chain('start', 'order'));
  const panel = await openNode(page, 'order');
  await expect(panel.getByRole('radio', { name: 'Pinned' })).toBeChecked();
  await panel.getByRole('radio', { name: 'Follow latest' }).click();
  expect((await stored())[1]?.config).toEqual({ tool: 'order', version: 'latest' });
  await publishTool('Reads one order.');
  await page.reload();
  await openNode(page, 'order');
  await expect(panel.getByRole('radio', { name: 'Follow latest' })).toBeChecked();
  await expect(panel.getByRole('combobox', { name: 'Version' })).toContainText('v2');
});

test('a flow answers the same after its tool, step, field and case are renamed', async ({
  page,
  signedIn: { api },
}) => {
  const script = [{ calls: [{ tool: 'read', arguments: { text: '7' } }] }, { text: 'Done' }];
  const answer = {
    kept: '{{ "7,8" | split: "," | where_exp: "n", "seen contains n" }}',
    said: '{{ input.message }}',
    isYes: '{{ fork.port == "yes" }}',
  };
  const seen = `{{ agent.calls | where: 'tool', 'read' | map: 'arguments.text' }}`;
  const stored = await openFlow(
    page,
    api,
    [
      start,
      { id: 'agent', kind: 'agent', config: { model: 'scripted/turns', prompt: '{{ input.message }}', script } },
      { id: 'read', kind: 'tool', config: { tool: 'json_parse' } },
      { id: 'seen', kind: 'set', config: { value: seen } },
      { id: 'fork', kind: 'branch', config: { cases: [{ port: 'yes', when: 'false' }] }, pinned: { port: 'yes' } },
      respond(answer),
    ],
    [
      ...chain('start', 'agent', 'seen', 'fork'),
      { from: 'agent', port: 'tools', to: 'read' },
      { from: 'fork', port: 'yes', to: 'respond' },
    ],
  );
  await rename(page, 'seen', 'Id', 'n');
  await expect(page.getByText('has a variable of its own called "n"').first()).toBeVisible();
  await rename(page, 'read', 'Id', 'parse');
  await rename(page, 'seen', 'Id', 'texts');
  await rename(page, 'fork', 'Case name', 'sure');
  const before = await stored();
  await rename(page, 'start', 'Name of message', 'the question');
  const after = await stored();
  expect(after[1]?.config).toMatchObject({ prompt: '{{ input["the question"] }}' });
  await page.keyboard.press('Escape');
  await canvasNode(page, 'start').press('ControlOrMeta+z');
  await expect.poll(stored).toEqual(before);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect.poll(stored).toEqual(after);
  await page.reload();
  await expectOutput(page, { kept: ['7'], said: 'Hello', isYes: true });
});

test('a step in the edge into Respond, and one after a loop’s Branch, reach the answer', async ({
  page,
  signedIn: { api },
}) => {
  const cases = [{ port: 'big', when: 'loop.item > 1' }];
  const loop = { id: 'loop', kind: 'each', config: { items: [1, 2], result: '{{ fork }}' } };
  const fork = { id: 'fork', kind: 'branch', parent: 'loop', config: { cases } };
  await openFlow(page, api, [start, loop, fork, respond('{{ loop }}')], chain('start', 'loop', 'respond'));
  const panel = await openNode(page, 'fork');
  await page.keyboard.press('Shift+A');
  await expect(page.locator('[cmdk-input]:focus')).toBeVisible();
  await page.keyboard.type('set\n');
  await panel.getByLabel('Value', { exact: true }).fill('{{ loop.item }}!');

  await canvasEdge(page, 'loop', 'respond').press('Enter');
  await expect(button(page, 'Insert a node')).toBeVisible();
  await page.keyboard.press('a');
  await page.getByRole('option', { name: 'Set', exact: true }).click();
  await expect(panel.getByLabel('Value', { exact: true })).toHaveValue('{{ loop }}');
  await panel.getByLabel('Value', { exact: true }).fill('{{ loop | reverse }}');
  await expectSaved(page);
  await page.reload();
  await expectOutput(page, ['2!', null]);

  await openNode(page, 'respond');
  await panel.getByLabel('Output').fill('{{ loop }}');
  await button(page, '1 problem').click();
  await expect(page.getByText('Nothing reads this step’s value. Use {{ set_2 }}').first()).toBeVisible();
  await page.keyboard.press('Escape');
  await expectOutput(page, [null, '2!']);
});

test('a field that becomes a list is tested as a list', async ({ page, signedIn: { api } }) => {
  const stored = await openFlow(page, api, [start, respond('{{ input }}')], chain('start', 'respond'));
  await button(page, 'Test run').click();
  await page.getByRole('dialog').getByLabel('message').fill('Typed');
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText('Output{"message":"Typed"}');
  const panel = await openNode(page, 'start');
  await panel.getByRole('combobox', { name: 'Type of message', exact: true }).click();
  await page.getByRole('option', { name: 'List' }).click();
  const list = { type: 'array', items: { type: 'string' } };
  expect((await stored())[0]?.config).toEqual({ input: { ...input, properties: { message: list } } });
  await page.reload();
  await button(page, 'Test run').click();
  await button(page, 'Add to message').click();
  await page.getByRole('dialog').getByLabel('message 2', { exact: true }).fill('Two');
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Test run' })).toContainText('Output{"message":["example","Two"]}');
});

test('an edge that is selected before a new node is drawn is selected alone, and a mail in it is not the answer', async ({
  page,
  signedIn: { api },
}) => {
  await api('POST', '/api/tools/refund/import', { curl: 'curl -X POST https://a.example/refund' });
  await api('PATCH', '/api/tools/refund', { description: 'Refunds an order.' });
  for (const step of ['review', 'publish']) await api('POST', `/api/tools/refund/${step}`, {});
  const stored = await openFlow(page, api, [start, respond('{{ input }}')], chain('start', 'respond'));
  const option = (name: string) => page.getByRole('option', { name, exact: true });
  const edge = await canvasEdge(page, 'start', 'respond').elementHandle();
  // Within one task, since the canvas draws a new node in a later one.
  await option('Note').evaluate(async (item, edge) => {
    item.click();
    await Promise.resolve();
    edge.focus();
    edge.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  }, edge);
  await expect(canvasNode(page, 'note')).toBeVisible();
  await page.keyboard.press('a');
  await option('Send Email').click();
  await canvasEdge(page, 'send_email', 'respond').press('Enter');
  await page.keyboard.press('a');
  await option('refund').click();
  await expect(canvasEdge(page, 'refund', 'respond')).toBeAttached();
  expect((await stored())[1]?.config).toEqual({ value: '{{ input }}' });
  await canvasEdge(page, 'start', 'send_email').press('Enter');
  await page.keyboard.press('a');
  await option('Set').click();
  await expect.poll(async () => (await stored())[1]?.config).toEqual({ value: '{{ set }}' });
});
