import type { Locator, Page } from '@playwright/test';
import type { Api } from './support/account.ts';
import { canvasEdge, canvasNode, dragFromPalette, expectSaved, wire } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

type Point = { x: number; y: number };
type Stored = { id: string; parent?: string; position: Point; size?: { width: number }; config: object };

const start = { id: 'start', kind: 'start', position: { x: 0, y: 0 } };
const set = (id: string, x: number, y: number, value = '1') => ({
  id,
  kind: 'set',
  position: { x, y },
  config: { value },
});
const loop = {
  id: 'loop',
  kind: 'each',
  position: { x: 300, y: 0 },
  size: { width: 600, height: 320 },
  config: { items: [1] },
};
const chain = (...ids: string[]) => ids.slice(1).map((to, index) => ({ from: ids[index], to }));

async function openFlow(page: Page, api: Api, name: string, nodes: object[], edges: object[] = []) {
  await api('POST', '/api/flows', { format: 1, name, nodes, edges });
  await page.goto(`/flows/${name}`);
  await expect(canvasNode(page, 'start')).toBeVisible();
  return async () => {
    await expectSaved(page);
    const { flow } = await api<{ flow: { nodes: Stored[]; edges: object[] } }>('GET', `/api/flows/${name}`);
    return { nodes: Object.fromEntries(flow.nodes.map((node) => [node.id, node])), edges: flow.edges };
  };
}

async function pointIn(target: Locator, across: number, down: number): Promise<Point> {
  const box = await target.boundingBox();
  if (!box) throw new Error('It is not on the canvas.');
  return { x: box.x + box.width * across, y: box.y + box.height * down };
}

async function drag(page: Page, from: Locator, to: Point) {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 20 });
  await page.mouse.up();
}

const heading = (page: Page, id: string) => canvasNode(page, id).locator('header');

async function choose(page: Page, keys: string, query: string) {
  await page.keyboard.press(keys);
  await expect(page.locator('[cmdk-input]:focus')).toBeVisible();
  await page.keyboard.type(query);
  await page.keyboard.press('Enter');
  await expect(page.locator('[cmdk-input]')).toHaveCount(0);
}

test('nodes go into and out of a container, which is resized and deleted whole', async ({
  page,
  signedIn: { api },
}) => {
  const stored = await openFlow(page, api, 'loops', [start, loop, set('step', 0, 400)], chain('start', 'step'));
  await drag(page, heading(page, 'start'), await pointIn(canvasNode(page, 'loop'), 0.5, 0.5));
  await expect(page.getByText('A start node cannot be inside a container.').first()).toBeVisible();
  await drag(page, heading(page, 'step'), await pointIn(canvasNode(page, 'loop'), 0.25, 0.3));
  await expect(canvasEdge(page, 'start', 'loop')).toBeAttached();
  await drag(
    page,
    canvasNode(page, 'loop').locator('.resize-corner'),
    await pointIn(canvasNode(page, 'loop'), 1.1, 1.1),
  );
  const resized = await stored();
  expect(resized.nodes).toMatchObject({ start, step: { parent: 'loop' } });
  expect(resized.nodes.loop?.size?.width).toBeGreaterThan(640);

  await wire(page, 'step', await pointIn(canvasNode(page, 'loop'), 0.7, 0.35));
  await page.getByRole('option', { name: 'Repeat', exact: true }).click();
  await dragFromPalette(page, 'Agent', canvasNode(page, 'repeat'));
  await expect(canvasNode(page, 'agent')).toBeVisible();
  const nested = await stored();
  expect(nested.nodes).toMatchObject({ repeat: { parent: 'loop' }, agent: { parent: 'repeat' } });

  await canvasNode(page, 'loop').press('Enter');
  await page.keyboard.press('Delete');
  await expect(canvasNode(page, 'agent')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(canvasNode(page, 'agent')).toBeVisible();
  expect(await stored()).toEqual(nested);

  await drag(page, heading(page, 'agent'), await pointIn(canvasNode(page, 'loop'), 0.5, 1.3));
  expect((await stored()).nodes.agent).not.toHaveProperty('parent');
});

test('a selection is copied to another tab, and junk is explained', async ({ page, context, signedIn: { api } }) => {
  const nodes = [start, set('a', 300, 0), set('b', 300, 200, '{{ a }}')];
  const source = await openFlow(page, api, 'source', nodes, chain('start', 'a', 'b'));
  await heading(page, 'a').click();
  await heading(page, 'b').click({ modifiers: ['Shift'] });
  await page.keyboard.press('ControlOrMeta+x');
  await expect(canvasNode(page, 'a')).toHaveCount(0);
  expect(Object.keys((await source()).nodes)).toEqual(['start']);

  const other = await context.newPage();
  const target = await openFlow(other, api, 'target', nodes);
  await other.keyboard.press('ControlOrMeta+v');
  await expect(canvasEdge(other, 'a_2', 'b_2')).toBeAttached();
  expect((await target()).nodes).toMatchObject({
    b: { config: { value: '{{ a }}' } },
    b_2: { config: { value: '{{ a_2 }}' } },
  });
  await other.keyboard.press('ControlOrMeta+d');
  await expect(canvasEdge(other, 'a_3', 'b_3')).toBeAttached();

  await context.grantPermissions(['clipboard-write']);
  await other.evaluate("navigator.clipboard.writeText('Dear Sir')");
  await other.keyboard.press('ControlOrMeta+v');
  await expect(other.getByText('The clipboard holds no nodes').first()).toBeVisible();

  const command = "curl https://shop.example/orders -H 'Authorization: Bearer hush'";
  await other.evaluate(`navigator.clipboard.writeText(${JSON.stringify(command)})`);
  await other.keyboard.press('ControlOrMeta+v');
  await expect(other).toHaveURL(/\/tools\/import$/);
  await expect(other.getByRole('textbox').first()).toHaveValue(command);
  expect(await other.evaluate('JSON.stringify([localStorage, sessionStorage, history.state])')).not.toContain('hush');
});

test('a box selects nodes, which move together, and a node is dropped into an edge', async ({
  page,
  signedIn: { api },
}) => {
  const nodes = [start, set('end', 700, 0), set('a', 0, 200), set('b', 300, 200)];
  const stored = await openFlow(page, api, 'box', nodes, chain('start', 'end'));
  const [from, to] = [await pointIn(canvasNode(page, 'a'), -0.1, -0.5), await pointIn(canvasNode(page, 'b'), 1.1, 1.5)];
  await page.keyboard.down('Shift');
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await page.keyboard.press('Shift+ArrowDown');
  expect((await stored()).nodes).toMatchObject({ start, a: { position: { y: 220 } }, b: { position: { y: 220 } } });

  await page.keyboard.press('Escape');
  await drag(page, heading(page, 'b'), await pointIn(canvasEdge(page, 'start', 'end'), 0.5, 0.5));
  expect((await stored()).edges).toEqual(chain('start', 'b', 'end'));
  await page.keyboard.press('ControlOrMeta+z');
  await canvasEdge(page, 'start', 'end').press('Enter');
  await page.getByRole('button', { name: 'Insert a node' }).click();
  await page.getByRole('option', { name: 'Flow', exact: true }).click();
  await expect(canvasNode(page, 'flow')).toBeVisible();
  expect(await stored()).toMatchObject({
    edges: chain('start', 'flow', 'end'),
    nodes: { b: { position: { y: 220 } } },
  });
});

test('a flow is built by keyboard alone', async ({ page, signedIn: { api } }) => {
  const stored = await openFlow(page, api, 'keys', [start]);
  await page.getByRole('button', { name: 'Add node' }).press('Enter');
  await choose(page, 'ControlOrMeta+k', 'go start');
  await expect(canvasNode(page, 'start')).toBeFocused();
  await choose(page, 'Shift+A', 'agent');
  await expect(canvasNode(page, 'agent')).toBeFocused();
  await choose(page, 'ControlOrMeta+k', 'add agent');
  await expect(canvasNode(page, 'agent_2')).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await choose(page, 'w', 'tools agent_2');
  await expect(canvasEdge(page, 'agent (tools)', 'agent_2')).toBeAttached();

  await canvasEdge(page, 'start', 'agent').press('Enter');
  await choose(page, 'a', 'for each');
  await expect(canvasNode(page, 'each')).toBeFocused();
  await choose(page, 'a', 'set');
  await expect(canvasNode(page, 'set')).toBeFocused();
  expect((await stored()).nodes.set?.parent).toBe('each');
  await page.keyboard.press('Delete');

  await page.keyboard.press('n');
  await expect(page.getByLabel('Text of note')).toBeFocused();
  await page.keyboard.type('Ask Ann');
  await page.keyboard.press('Escape');
  await choose(page, 'ControlOrMeta+k', 'move into each');
  await expect
    .poll(async () => (await stored()).nodes.note)
    .toMatchObject({ parent: 'each', config: { text: 'Ask Ann' } });
  const { nodes, edges } = await stored();
  expect(Object.keys(nodes)).toEqual(['start', 'agent', 'agent_2', 'each', 'note']);
  expect(edges).toEqual([{ from: 'agent', port: 'tools', to: 'agent_2' }, ...chain('start', 'each', 'agent')]);
});
