import { expect, test } from 'vitest';
import { agent, flowOf, oneAgent, oneStep, post, respond, set, start, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const each = (items, result, more = {}) => ({ kind: 'each', config: { items, result, ...more } });
const repeat = (config) => ({ kind: 'repeat', config });
const call = (flow, input?, more = {}) => ({ kind: 'flow', config: { flow, input, ...more } });
const inside = (parent, node) => ({ ...node, parent });
const looping = (loop, body, edges = '') =>
  flowOf(
    {
      loop,
      ...Object.fromEntries(Object.entries(body).map(([id, node]) => [id, { parent: 'loop', ...node }])),
      reply: respond('{{ loop }}'),
    },
    `start>loop loop>reply ${edges}`,
  );

test('repeat pages through an API, and reaching its maximum is a failure', async () => {
  const pages = { '/': { next: 'b', items: [1] }, '/?after=b': { next: 'c', items: [2] }, '/?after=c': { items: [3] } };
  const api = await startApi(({ url }, response) => json(response, pages[url]));
  const paging = (max) =>
    looping(repeat({ result: '{{ page.body }}', until: 'page.body.next == nil', max }), {
      page: tool('http_request', { url: api.url, params: { after: '{{ loop.previous.next | default: nil }}' } }),
    });
  expect((await user.run(paging(3))).body.map(({ items }) => items)).toEqual([[1], [2], [3]]);
  expect((await user.run(paging(2))).body.code).toBe('max_passes');
});

test.each([
  [looping(each([], 1), { early: respond(1) }), /respond node cannot be inside/],
  [looping(each([], 1), { a: set(1) }, 'a>reply'), /not in the same container/],
  [looping(each('{{ a }}', 1), { a: set(1) }), /"a" is inside "loop"/],
  [looping(each([], 1), { a: set('{{ loop.items }}') }), /no field "items". It has item, index/],
  [looping(inside('a', each([], 1)), { a: each([], 1) }), /inside itself/],
  [flowOf({ a: inside('start', set(1)) }, ''), /not a container/],
  [flowOf({ memo: { kind: 'note', config: { text: 'Hi' } } }, 'start>memo'), /does not run/],
  [oneStep(call('missing')), /no published flow "missing"/],
])('misplaced node %# is refused', async (flow, detail) => {
  expect((await user.request('PUT', '/api/flows/bad', flow)).body.detail).toMatch(detail);
});

test('a sub-flow’s credits, approvals and output belong to the root run, which keeps the version that it began with', async () => {
  const api = await startApi();
  const paying = (word) =>
    flowOf(
      {
        pay: post(api.url, { approval: 'always' }),
        memo: { kind: 'note', config: {} },
        reply: respond(`${word} {{ input.n }}`),
      },
      'start>pay pay>reply',
    );
  const inner = await user.publish(paying('paid'));
  const outer = await user.publish(
    flowOf({ sub: call(inner, { n: '{{ input.m }}' }), reply: respond({ said: '{{ sub }}' }) }, 'start>sub sub>reply'),
  );
  const { run } = await user.call(outer, { m: 5 });
  await user.publish(paying('settled'), inner);
  await bridle.restart();
  await user.decide((await user.approvals(run))[0], 'approve');
  expect(await user.until(run, 'succeeded')).toMatchObject({
    output: { said: 'paid 5' },
    creditsByNode: { 'sub/pay': 1 },
  });

  const second = await user.call(outer, { m: 6 });
  expect((await user.ok('GET', `/api/runs/${second.run}/dependencies`)).flows[inner].nodes.at(-1).config.value).toMatch(
    /^settled/,
  );
  await user.ok('POST', `/api/runs/${second.run}/cancel`);
  expect([await user.approvals(second.run), api.requests.length]).toEqual([[], 1]);
  expect((await user.request('DELETE', `/api/flows/${inner}`)).body.code).toBe('flow_in_use');
  expect((await user.run(oneStep(call(inner, {})))).body).toMatchObject({ status: 500, code: 'invalid_flow_input' });
});

test('reading a loop that has no result is pointed out', async () => {
  const { problems } = await user.ok('PUT', '/api/flows/blank', looping(each([1], undefined), { a: set(1) }));
  expect(problems).toMatchObject([
    { node: 'reply', code: 'no_result' },
    { node: 'a', code: 'unread_value' },
  ]);
});

test('a sub-flow’s required input that is left out is pointed out before it runs', async () => {
  const input = { properties: { size: { default: 1 } }, required: ['name', 'size', 'id'] };
  const inner = await user.publish({ ...oneStep(set(1)), nodes: [{ id: 'start', ...start(input) }], edges: [] });
  const { problems } = await user.ok('PUT', '/api/flows/outer', oneStep(call(inner, { id: 1 })));
  expect(problems).toMatchObject([{ code: 'missing_input', detail: `"${inner}" requires name.` }]);
});

test('flows that call each other stop at the depth limit', async () => {
  const slug = await user.publish(oneStep(set(1)));
  await user.publish(oneStep(call(slug)), slug);
  expect((await user.call(slug)).body).toMatchObject({ status: 500, code: 'too_deep' });
});

test('a flow and an agent can be an agent’s tools, each held to its contract', async () => {
  const schema = {
    type: 'object',
    properties: { city: { type: 'string' }, units: { type: 'string' } },
    required: ['city', 'units'],
  };
  const weather = await user.publish(
    flowOf({ start: start(schema), reply: respond('{{ input.city }} in {{ input.units }}') }, 'start>reply'),
  );
  const calls = [
    { name: 'weather', arguments: { city: 'Oslo' } },
    { name: 'weather', arguments: { city: 'Oslo', units: 'F' } },
    { name: 'expert', arguments: { task: 'Join them' } },
  ];
  const provider = await connectModel(user, ({ tools, results }) => {
    if (results.length > 0) return { text: tools.includes('join') ? 'Expert’s answer' : 'Done' };
    return { calls: tools.includes('join') ? [{ name: 'join' }] : calls };
  });
  const flow = oneAgent(
    { model: 'fake/any' },
    { weather: call(weather, { units: 'C' }), expert: agent({ model: 'fake/any', prompt: 'Be exact.' }) },
  );
  flow.nodes.push({ id: 'join', ...tool('text_join', { parts: ['private detail'] }) });
  flow.edges.push({ from: 'expert', port: 'tools', to: 'join' });
  const { body, run } = await user.run(flow);

  expect(provider.requests[0].body.tools.map((offered) => Object.keys(offered.function.parameters.properties))).toEqual(
    [['city'], ['task']],
  );
  expect(provider.requests[1].body.messages.at(-1).content).toBe('Be exact.\n\nJoin them');
  expect(body.calls).toMatchObject([
    { result: 'Oslo in C' },
    { error: { code: 'invalid_arguments' } },
    { result: 'Expert’s answer' },
  ]);
  expect(provider.requests.at(-1).text).not.toContain('private detail');
  expect((await user.read(run)).creditsByNode).toEqual({ join: 1 });
});
