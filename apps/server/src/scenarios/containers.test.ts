import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { agent, flowOf, get, oneAgent, oneStep, post, respond, set, start, tool } from '../testing/flows.ts';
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

test('each keeps to its bound, and gives results in order whatever order they come in', async () => {
  let [open, most] = [0, 0];
  const api = await startApi(({ url }, response) => {
    most = Math.max(most, ++open);
    setTimeout(() => json(response, Number(url.slice(1)) + 0 * open--), 60 - 8 * Number(url.slice(1)));
  });
  const flow = looping(each('{{ input }}', '{{ fetch.body | times: 10 | plus: loop.index }}', { concurrency: 3 }), {
    fetch: get(`${api.url}/{{ loop.item }}`),
  });
  const { body, run } = await user.run(flow, [1, 2, 3, 4, 5, 6]);
  expect([body, most <= 3, most > 1]).toEqual([[10, 21, 32, 43, 54, 65], true, true]);
  expect(await user.read(run)).toMatchObject({ creditsByNode: { fetch: 6 } });
  expect(await user.step(run, 'loop/4/fetch')).toMatchObject({ node: 'fetch', parent: 'loop', pass: 4, type: 'node' });
  expect((await user.run(flow, [])).body).toEqual([]);
  expect((await user.run(flow, {})).body.code).toBe('invalid_items');
});

test('state belongs to the pass: an inner loop runs on every outer one, and a skipped node is not the last pass’s', async () => {
  const body = {
    odd: { kind: 'branch', config: { cases: [{ port: 'yes', when: 'loop.index == 0' }] } },
    first: set('first'),
    inner: each('{{ loop.item }}', '{{ cell }}'),
    cell: inside('inner', set('{{ first | default: "later" }} {{ loop.index }}.{{ inner.item }}')),
  };
  const { body: output } = await user.run(
    looping(each('{{ input }}', '{{ inner }}'), body, 'odd:yes>first first>inner odd:else>inner'),
    [['a', 'b'], ['c']],
  );
  expect(output).toEqual([['first 0.a', 'first 0.b'], ['later 1.c']]);
});

test('a failed pass fails the loop at once or is collected, and leaves no question behind', async () => {
  const body = { parse: tool('json_parse', { text: '{{ loop.item }}' }) };
  const failed = await user.run(looping(each('{{ input }}', '{{ parse }}'), body), ['1', '{', '3']);
  expect([failed.body.node, failed.headers.get('bridle-credits')]).toEqual(['loop', '2']);
  expect(failed.body.detail).toMatch(/^Item 1, "parse": /);
  expect(
    (await user.run(looping(each('{{ input }}', '{{ parse }}', { onError: 'collect' }), body), ['1', '{', '3'])).body,
  ).toMatchObject([1, { error: { code: 'invalid_json' } }, 3]);

  const asking = {
    ask: { kind: 'approval', config: { message: 'Go?' } },
    wait: tool('delay', { seconds: 0.05 }),
    ...body,
  };
  const { status, run } = await user.run(
    looping(each('{{ input }}', 1, { onError: 'collect' }), asking, 'wait>parse'),
    ['{'],
  );
  expect([status, await user.approvals(run), (await user.step(run, 'loop/0/ask')).status]).toEqual([
    200,
    [],
    'cancelled',
  ]);
});

test('a pass that waits holds its place, and a restart repeats nothing', async () => {
  const api = await startApi();
  const { run } = await user.run(
    looping(each([1, 2], '{{ loop.item }}'), { pay: post(`${api.url}/{{ loop.item }}`, { approval: 'always' }) }),
  );
  for (const item of [1, 2]) {
    await bridle.restart();
    const waiting = await eventually(async () => (await user.until(run, 'waiting')) && user.approvals(run));
    expect(waiting.map((approval) => approval.arguments.url)).toEqual([`${api.url}/${item}`]);
    await user.decide(waiting[0], 'approve');
    await eventually(async () => expect((await user.step(run, `loop/${item - 1}/pay`)).status).toBe('succeeded'));
  }
  expect((await user.until(run, 'succeeded')).output).toEqual([1, 2]);
  expect(api.requests.map(({ url }) => url)).toEqual(['/1', '/2']);
});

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

test('retrying a container makes only what failed, and never a write', async () => {
  const api = await startApi((_request, response) => json(response, 1, api.requests.length % 3 === 2 ? 500 : 200));
  const retrying = (node) =>
    looping(each([1, 2], '{{ it.body }}', { retry: { attempts: 2, seconds: 0 } }), {
      it: node(`${api.url}/{{ loop.item }}`),
    });
  expect((await user.run(retrying(get))).body).toEqual([1, 1]);
  expect((await user.run(retrying(post))).body.code).toBe('http_error');
  expect(api.requests.map(({ url }) => url)).toEqual(['/1', '/2', '/2', '/1', '/2']);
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
