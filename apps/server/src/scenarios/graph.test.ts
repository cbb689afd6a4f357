import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, get, post, respond, set, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const branch = (when) => ({ kind: 'branch', config: { cases: [{ port: 'yes', when }] } });

/** Each shape's node, its ports, and the one that it takes. */
const shapes = {
  set: [set(1), [''], ''],
  slow: [tool('delay', { seconds: 0.004 }), ['', ':error'], ''],
  quick: [tool('text_join', { parts: [] }), [''], ''],
  yes: [branch('true'), [':yes', ':else'], ':yes'],
  no: [branch('false'), [':yes', ':else'], ':else'],
  broken: [tool('json_parse', { text: '{' }), ['', ':error'], ':error'],
};

const graphs = fc.array(
  fc.record({
    shape: fc.constantFrom(...Object.keys(shapes)),
    parents: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 }),
  }),
  { minLength: 1, maxLength: 16, size: 'max' },
);

test('on any graph a node runs once, after all its edges have settled, and only if one was taken', async () => {
  let joins = 0;
  await fc.assert(
    fc.asyncProperty(graphs, async (generated) => {
      const nodes = [{ id: 'start', ports: [''], takes: '', runs: true, from: [] }];
      const specs = { sink: set(0) };
      const edges = new Set();
      for (const { shape, parents } of generated) {
        const [spec, ports, takes] = shapes[shape];
        const id = `n${nodes.length}`;
        const from = parents.map(([parent, port]) => {
          const source = nodes[parent % nodes.length];
          return { source, port: source.ports[port % source.ports.length] };
        });
        for (const { source, port } of from) edges.add(`${source.id}${port}>${id}`);
        if (shape === 'broken') edges.add(`${id}:error>sink`);
        const taken = from.filter(({ source, port }) => source.runs && source.takes === port);
        if (taken.length > 0 && taken.length < from.length) joins++;
        nodes.push({ id, ports, takes, from, runs: taken.length > 0 });
        specs[id] = spec;
      }
      const flow = flowOf(specs, [...edges].join(' '));
      flow.nodes.reverse();

      const { run, status } = await user.run(flow);
      expect(status).toBe(200);
      const text = (await user.request('GET', `/api/runs/${run}/events`)).text;
      const events = [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
      const endings = events.filter(({ type }) => /^step\.(succeeded|failed|skipped)$/.test(type));
      for (const { id, runs, from } of nodes) {
        expect(endings.filter(({ key }) => key === id).map(({ type }) => type !== 'step.skipped')).toEqual([runs]);
        const first = events.findIndex(({ key }) => key === id);
        for (const { source } of from) expect(events.findLastIndex(({ key }) => key === source.id)).toBeLessThan(first);
      }
    }),
    { seed: 7, numRuns: 80 },
  );
  expect(joins).toBeGreaterThan(30);
});

test('ready nodes run side by side', async () => {
  const held = [];
  const api = await startApi((_request, response) => {
    if (held.push(response) === 3) for (const each of held) json(each, 1);
  });
  const nodes = {
    a: get(api.url),
    b: get(api.url),
    c: get(api.url),
    reply: respond('{{ a.body | plus: b.body | plus: c.body }}'),
  };
  expect((await user.run(flowOf(nodes, 'start>a start>b start>c a>reply b>reply c>reply'))).body).toBe(3);
});

test('a default joins two branches, and reading a skipped node without one names it', async () => {
  const joined = (value) =>
    flowOf(
      { pick: branch('input.n > 1'), a: set('A'), b: set('B'), reply: respond(value) },
      'start>pick pick:yes>a pick:else>b a>reply b>reply',
    );
  expect((await user.run(joined('{{ a | default: b }}'), { n: 2 })).body).toBe('A');
  expect((await user.run(joined('{{ a | default: b }}'), { n: 0 })).body).toBe('B');
  const { status, body } = await user.run(joined('{{ a }}'), { n: 0 });
  expect([status, body.code, body.node]).toEqual([500, 'missing_value', 'reply']);
  expect(body.detail).toMatch(/reads a, which was skipped/);
});

test('the caller is answered once every node has settled', async () => {
  const api = await startApi();
  const nodes = { reply: respond('made', 201), wait: tool('delay', { seconds: 0.05 }), log: post(api.url) };
  const { status, body } = await user.run(flowOf(nodes, 'start>reply start>wait wait>log'));
  expect([status, body, api.requests.length]).toEqual([201, 'made', 1]);
});

test('no respond gives null, and a second one fails the run', async () => {
  expect((await user.run(flowOf({ a: set(1) }, 'start>a'))).text).toBe('null');
  const { body } = await user.run(flowOf({ a: respond(1), b: respond(2) }, 'start>a start>b'));
  expect(body.code).toBe('second_response');
  expect((await user.read(body.run)).output).toBeNull();
});

test('a failure starts nothing new, aborts reads, and waits for the write in flight', async () => {
  const open = {};
  const api = await startApi(({ url }, response) => {
    open[url] = response;
  });
  const nodes = {
    write: post(`${api.url}/write`),
    read: get(`${api.url}/read`),
    bad: get(`${api.url}/bad`),
    next: post(`${api.url}/next`),
  };
  const answer = user.run(flowOf(nodes, 'start>write start>read start>bad write>next'));
  await eventually(() => expect(Object.keys(open)).toHaveLength(3));
  json(open['/bad'], {}, 500);
  await eventually(() => expect(open['/read'].destroyed).toBe(true));
  json(open['/write'], 'stored');

  const { body } = await answer;
  expect(body).toMatchObject({ status: 500, code: 'http_error', node: 'bad' });
  const { steps } = await user.read(body.run);
  expect(Object.fromEntries(steps.map(({ key, status }) => [key, status]))).toEqual({
    start: 'succeeded',
    write: 'succeeded',
    read: 'cancelled',
    bad: 'failed',
  });
  expect(api.requests).toHaveLength(3);
});

test('a value that doubles at every node fails at the limit, and the server goes on', async () => {
  const ids = Array.from({ length: 12 }, (_, index) => `n${index}`);
  const before = (index) => ids[index - 1] ?? 'start';
  const nodes = Object.fromEntries(ids.map((id, index) => [id, set(Array(8).fill(`{{ ${before(index)} }}`))]));
  const { body } = await user.run(flowOf(nodes, ids.map((id, index) => `${before(index)}>${id}`).join(' ')), {
    a: 'x'.repeat(2000),
  });
  expect(body).toMatchObject({ code: 'value_too_large', node: 'n4' });
});
