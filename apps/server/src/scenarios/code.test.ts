import { expect, test } from 'vitest';
import { flowOf, oneStep, respond, startBridle } from '../testing/index.ts';

const bridle = await startBridle();
const user = await bridle.account();

const code = (source, given = {}, more = {}) => ({ kind: 'code', config: { with: given, source, ...more } });

test('code costs nothing, and its time and random numbers repeat in a replay, a replay of that, and a test case', async () => {
  const source =
    '// {{ not.a.template }}\nconsole.log(n);\nreturn [n + 1n, Date.now(), Math.random(), crypto.randomUUID()];';
  const slug = await user.publish(oneStep(code(source, { n: '{{ input.n }}' })));
  const input = { n: JSON.rawJSON('9007199254740993') };
  const [first, second] = [await user.call(slug, input), await user.call(slug, input)];
  expect(first.text).toMatch(/^\[9007199254740994,/);
  expect(second.body[3]).not.toBe(first.body[3]);
  const run = await user.ok('GET', `/api/runs/${first.run}`);
  expect([run.credits, (await user.step(first.run, 'step')).printed]).toEqual([0, '9007199254740993n\n']);

  const replay = async ({ id }) => user.until((await user.ok('POST', `/api/runs/${id}/replay`, {})).id, 'succeeded');
  const again = await replay(run);
  expect([again.output, (await replay(again)).output]).toEqual([run.output, run.output]);

  await user.ok('POST', `/api/flows/${slug}/tests`, { run: first.run, name: 'Once' });
  const exported = await user.request('GET', `/api/flows/${slug}/export?tests=true`);
  expect(exported.body.nodes.find(({ kind }) => kind === 'code').config.source).toEqual(source.split('\n'));
  await user.ok('PUT', '/api/flow-imports/copy', exported.text);
  expect((await user.ok('POST', '/api/flows/copy/test-results')).items).toMatchObject([{ differences: [] }]);
});

test('a failure leaves by the error port with its line', async () => {
  const nodes = { step: code('\nfor (;;);', {}, { timeout: 0.2 }), bad: respond('{{ step.error }}') };
  const { body } = await user.call(await user.publish(flowOf(nodes, 'start>step step:error>bad')));
  expect(body).toMatchObject({ code: 'timeout', line: 2 });
});

test.each([
  [code('1;\nreturn (;'), 'error', /^Line 2: Unexpected token/],
  [code('return {{ input.n }};'), 'error', /Templates are not filled/],
  [code("import fs from 'fs';"), 'error', /loads no modules/],
  [code('const a = 1; return a', { a: 1 }), 'error', /one of the variables already/],
  [code('return 1', { 'unit price': 1 }), 'error', /letters, digits/],
  [code('return 1', {}, { timeZone: 'Berlin' }), 'error', /Europe\/Berlin/],
  [code('for (const item of items) item.json.n = 1;\nreturn 1'), 'warning', /^Line 1: items is not defined.*Variables/],
  [code('function main() { return 1 }'), 'warning', /returns nothing/],
  [code('x = typeof y; try { await x } catch ({ z }) { return z } class A {} return { x, A, b, URL }', { b: 1 })],
])('checking %#', async (node, severity, detail) => {
  const { problems } = (await user.request('PUT', '/api/flows/checked', oneStep(node))).body;
  expect(problems).toMatchObject(severity ? [{ severity, detail: expect.stringMatching(detail) }] : []);
});
