import type { Page } from '@playwright/test';
import type { Api } from './support/account.ts';
import { canvasNode, expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

type Node = { id: string; kind: string; parent?: string; config?: object; pinned?: unknown };

const start = (input?: object): Node => ({ id: 'start', kind: 'start', config: { input } });
const respond = (value: unknown): Node => ({ id: 'respond', kind: 'respond', config: { value } });
const parse = (id: string, text: string): Node => ({
  id,
  kind: 'tool',
  config: { tool: 'json_parse', with: { text } },
});
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const drawerOf = (page: Page) => page.getByRole('region', { name: 'Test run' });

/** A flow whose top-level nodes follow one another. */
function chainOf(name: string, nodes: Node[]) {
  const ids = nodes.filter(({ parent }) => !parent).map(({ id }) => id);
  return { format: 1, name, nodes, edges: ids.slice(1).map((to, index) => ({ from: ids[index], to })) };
}

async function openChain(page: Page, api: Api, nodes: Node[]) {
  await api('POST', '/api/flows', chainOf('Sketch', nodes));
  await page.goto('/flows/sketch');
  await expect(canvasNode(page, 'start')).toBeVisible();
}

async function storedNodes(page: Page, api: Api) {
  await expectSaved(page);
  return (await api<{ flow: { nodes: Node[] } }>('GET', '/api/flows/sketch')).flow.nodes;
}

async function runWith(page: Page, opener: string, input: object) {
  await button(page, opener).click();
  await page.getByRole('dialog').getByLabel('Input').fill(JSON.stringify(input));
  await button(page, 'Run').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

async function choose(page: Page, label: string, option: string | RegExp) {
  await page.getByRole('combobox', { name: label, exact: true }).click();
  await page.getByRole('option', { name: option }).click();
}

test('a template completes, previews and takes fields from the last run, also after a reload', async ({
  page,
  signedIn: { api },
}) => {
  await openChain(page, api, [start(), parse('order', '{{ input.text }}'), respond('')]);
  await runWith(page, 'Test run', { text: '{"lines": [{"unit price": 12, "name": "Lamp"}]}' });
  await expect(drawerOf(page)).toContainText('Succeeded');
  await page.reload();
  const panel = await openNode(page, 'respond');
  await expect(panel).toContainText('from the last test run');
  const output = panel.getByLabel('Output');
  await output.pressSequentially('{{ord\n.li\n.\n.');
  await expect(panel.getByRole('option')).toHaveText(['unit price12', 'name"Lamp"']);
  await output.press('Tab');
  await expect(output).toHaveValue('{{ order.lines[0]["unit price"] }}');
  await expect(panel.getByRole('note', { name: 'Preview' })).toHaveText('12');

  await output.fill('A ');
  await panel.getByRole('button', { name: /^Data/ }).click();
  for (const name of ['order', 'order.lines', 'order.lines[0]']) await button(page, `Fields of ${name}`).click();
  await button(page, 'Insert order.lines[0].name').dragTo(output);
  await page.keyboard.type(' for ');
  await button(page, 'Insert order.lines[0]["unit price"]').press('Enter');
  await expect(panel.getByRole('note', { name: 'Preview' })).toHaveText('A Lamp for 12');
});

test('an input schema is built from fields, keeps what it cannot show, and makes the test form', async ({
  page,
  signedIn: { api },
}) => {
  const code = { type: 'string', maxLength: 9 };
  await openChain(page, api, [
    start({ type: 'object', properties: { code }, maxProperties: 5 }),
    respond('{{ input }}'),
  ]);
  const panel = await openNode(page, 'start');
  await panel.getByLabel('Choices of code').pressSequentially('new\non hold\n');
  await panel.getByLabel('Description of code').fill('Where it stands');
  await button(page, 'Add a field').click();
  await page.keyboard.type('lines\n');
  await panel.getByRole('checkbox', { name: 'Required: lines' }).click();
  await choose(page, 'Type of lines', 'List');
  await choose(page, 'Type of lines[]', 'Object');
  await button(page, 'Add a field to lines[]').click();
  await page.keyboard.type('price\n');
  await choose(page, 'Type of lines[].price', /^Number/);
  expect((await storedNodes(page, api))[0]?.config).toEqual({
    input: {
      type: 'object',
      maxProperties: 5,
      required: ['lines'],
      properties: {
        code: { ...code, enum: ['new', 'on hold'], description: 'Where it stands' },
        lines: { type: 'array', items: { type: 'object', properties: { price: { type: 'number' } } } },
      },
    },
  });

  await button(page, 'Test run').click();
  const dialog = page.getByRole('dialog');
  await choose(page, 'code (optional)', 'on hold');
  await button(page, 'Add to lines').click();
  await dialog.getByLabel('price').last().press('End');
  await page.keyboard.type('.05');
  await dialog.getByRole('radio', { name: 'JSON' }).click();
  await expect(dialog.getByLabel('Input')).toHaveValue(/"on hold"/);
  await button(page, 'Run').click();
  await expect(drawerOf(page)).toContainText('Outputlines · 2 items#price1121.05{ "code": "on hold" }');
});

test('a node is run up to, run alone and pinned, and the pin is not published', async ({ page, signedIn: { api } }) => {
  const second = parse('second', '{{ first.n }}0');
  await openChain(page, api, [start(), parse('first', '{{ input.text }}'), second, respond('Got {{ second }}')]);
  const drawer = drawerOf(page);
  const panel = await openNode(page, 'second');
  await expect(button(page, 'Run only this')).toBeDisabled();
  await runWith(page, 'Run up to here', { text: '{"n": 4}' });
  await expect(drawer).toContainText(/up to second.*2 tool calls.*Output40$/);
  await panel.getByRole('group', { name: 'text' }).getByRole('textbox').fill('{{ first.n }}1');
  await button(page, 'Run only this').click();
  await expect(drawer).toContainText(/1 tool call1 credit.*Reused.*first.*Output41$/);

  await button(page, 'Pin').click();
  await expect(page.getByRole('dialog').getByLabel('Output', { exact: true })).toHaveValue('41');
  await page.getByRole('dialog').getByLabel('Output', { exact: true }).fill('99');
  await page.getByRole('dialog').getByRole('button', { name: 'Pin' }).click();
  await expect(panel).toContainText('never reach a published version');
  await runWith(page, 'Test run', { text: '{"n": 4}' });
  await expect(drawer).toContainText(/Pinnedsecond.*OutputGot 99$/);
  await api('POST', '/api/flows/sketch/publish', {});
  expect(JSON.stringify(await api('GET', '/api/flows/sketch/versions/1'))).not.toContain('pinned');
  await button(page, 'Unpin').click();
  expect((await storedNodes(page, api))[2]).not.toHaveProperty('pinned');
});

test('a sub-flow is picked inside a loop, and a thousand passes read as one line', async ({
  page,
  signedIn: { api },
}) => {
  const takes = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
  await api(
    'POST',
    '/api/flows',
    chainOf('Reader', [start(takes), parse('read', '{{ input.text }}'), respond('{{ read }}')]),
  );
  await api('POST', '/api/flows/reader/publish', {});
  await openChain(page, api, [
    start(),
    { id: 'loop', kind: 'each', config: { items: '{{ input.items }}', result: '{{ call }}', onError: 'collect' } },
    { id: 'call', kind: 'flow', parent: 'loop', config: { flow: '' } },
    respond('{{ loop.size }}'),
  ]);
  const panel = await openNode(page, 'call');
  await choose(page, 'Flow', /^Reader/);
  await expect(panel.getByRole('link', { name: 'Open this flow' })).toHaveAttribute('href', '/flows/reader');
  await panel.getByLabel('Value of text').pressSequentially('{{lo\n.it\n');
  await runWith(page, 'Test run', {
    items: Array.from({ length: 1000 }, (_, index) => (index === 7 ? 'oops' : `${index}`)),
  });
  await expect(drawerOf(page)).toContainText(
    /loop 1,000 passes · 1 failed.*call › read ×1,000 · 1 failedInputitems · 1,000 items.*Output1000$/,
  );
  await expect(panel.getByRole('note', { name: 'Preview' }).first()).toHaveText('oops');
});

test('a repeat’s condition reads its body, and an agent’s tools show what its model is told', async ({
  page,
  signedIn: { api },
}) => {
  const takes = { type: 'object', properties: { city: { type: 'string' } } };
  await api('POST', '/api/flows', chainOf('Weather', [start(takes), respond('Rain')]));
  await api('POST', '/api/flows/weather/publish', {});
  const scripted = (...script: object[]) => ({ model: 'scripted/turns', prompt: 'Go', script });
  const sketch = chainOf('Sketch', [
    start(),
    { id: 'pages', kind: 'repeat', config: { result: '{{ turn }}', until: 'pages.index == 2' } },
    { id: 'turn', kind: 'set', parent: 'pages', config: { value: { next: '{{ pages.index | plus: 1 }}' } } },
    {
      id: 'lead',
      kind: 'agent',
      config: scripted({ calls: [{ tool: 'aide', arguments: { task: 'Look' } }] }, { text: '{{ lead.calls | json }}' }),
    },
    respond('{{ lead.text }}'),
  ]);
  sketch.nodes.push(
    { id: 'aide', kind: 'agent', config: scripted({ text: 'Real' }), pinned: 'Stand-in' },
    { id: 'weather', kind: 'flow', config: { flow: 'weather' } },
  );
  const tools = ['aide', 'weather'].map((to) => ({ from: 'lead', port: 'tools', to }));
  await api('POST', '/api/flows', { ...sketch, edges: [...sketch.edges, ...tools] });
  await page.goto('/flows/sketch');
  await runWith(page, 'Test run', {});
  await expect(drawerOf(page)).toContainText(/Pinnedaide.*pages 3 passes.*Stand-in/);

  const panel = await openNode(page, 'pages');
  await panel.getByRole('button', { name: 'Edit as Liquid' }).click();
  await panel.getByLabel('Until').fill('');
  await page.keyboard.type('pages.res\n.\n > pages.pre\n.\n');
  await expect(panel.getByLabel('Until')).toHaveValue('pages.result.next > pages.previous.next');
  await expect(panel.getByRole('note', { name: 'Preview' })).toHaveText(['{"next":3}', 'true']);
  await openNode(page, 'aide');
  await expect(panel.getByLabel('Description', { exact: true })).toBeVisible();
  await expect(panel.getByLabel('Memory')).toHaveCount(0);
  await openNode(page, 'weather');
  await panel.getByRole('tab', { name: 'What the model is told' }).click();
  await expect(panel.getByRole('tabpanel')).toContainText('city');
});
