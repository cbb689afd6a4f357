import { answeringFlow, publish } from './support/answering-flow.ts';
import { expectSaved, openNode } from './support/canvas.ts';
import { expect, test } from './support/fixtures.ts';

test('a rename reaches the test cases, and publishing and rolling back name the callers that it would break', async ({
  page,
  signedIn: { api },
}) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const input = { type: 'object', properties: { note: { type: 'string' } } };
  const callee = answeringFlow({ all: '{{ input }}', parsed: '{{ read }}' }, input);
  callee.nodes.push({ id: 'read', kind: 'tool', config: { tool: 'json_parse', with: { text: '{{ input.note }}' } } });
  callee.edges = [
    { from: 'start', to: 'read' },
    { from: 'read', to: 'respond' },
  ];
  const callerOf = (field: string) => ({
    ...answeringFlow(''),
    name: 'Front desk',
    nodes: [
      { id: 'start', kind: 'start' },
      { id: 'ask', kind: 'flow', config: { flow: 'answer', input: { [field]: '7' } } },
    ],
    edges: [{ from: 'start', to: 'ask' }],
  });
  await publish(api, 'answer', callee);
  await publish(api, 'desk', callerOf('note'));
  const { id: run } = await api('POST', '/api/flows/answer/test', { input: { note: '7' } });
  await expect.poll(async () => (await api('GET', `/api/runs/${run}`)).status).toBe('succeeded');
  await api('POST', '/api/flows/answer/tests', { run, name: 'Seven' });

  await page.goto('/flows/answer');
  for (const [node, label, name] of [
    ['start', 'Name of note', 'memo'],
    ['read', 'Id', 'parse'],
  ]) {
    const field = (await openNode(page, node)).getByLabel(label, { exact: true });
    await field.fill(name);
    await field.press('Enter');
  }
  await expectSaved(page);
  await page.reload();
  expect((await api('GET', '/api/flows/answer/tests')).items).toMatchObject([
    { input: { memo: '7' }, expect: { output: { all: { memo: '7' } }, calls: [{ node: 'parse' }] } },
  ]);

  const dialog = page.getByRole('dialog');
  await button('Publish v2').click();
  await dialog.getByRole('button', { name: 'Publish', exact: true }).click();
  await expect(dialog.getByRole('alert')).toContainText('Front desk passes "note" at "ask".');
  expect(await api('GET', '/api/flows/answer')).toMatchObject({ liveVersion: 1 });
  await button('Publish anyway').click();
  await expect(dialog).toContainText('v2 is live');
  expect((await api('GET', '/api/flows/desk')).problems).toMatchObject([{ code: 'unknown_input' }]);

  await publish(api, 'desk', callerOf('memo'));
  await page.goto('/flows/answer/versions');
  await page.getByRole('list', { name: 'Versions' }).getByRole('button', { name: /^v1/ }).click();
  await button('Roll back to v1').click();
  await button('Roll back').click();
  await expect(dialog.getByRole('alert')).toContainText('Front desk passes "memo" at "ask".');
  await button('Roll back anyway').click();
  await expect(page.getByText('v1 is live')).toBeVisible();
});
