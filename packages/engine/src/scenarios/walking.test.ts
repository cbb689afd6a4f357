import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { branch, delay, flowOf, read, respond, set, tool, write } from '../testing/nodes.ts';
import { held } from '../testing/test-api.ts';
import { statusesOf, TestEngine } from '../testing/test-engine.ts';

/** Each shape's node, its ports, and the one that it takes. */
const shapes = {
  set: [set(1), [''], ''],
  slow: [delay(0.002), ['', ':error'], ''],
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
  const bridle = new TestEngine();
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

      const run = await bridle.run(flow);
      expect(run.status).toBe('succeeded');
      const events = bridle.journal.eventsOf(run.id);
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
  const [a, b] = [held(), held()];
  const nodes = { a: read('/a'), b: read('/b'), reply: respond('{{ a.body | plus: b.body }}') };
  const run = new TestEngine({ '/a': a, '/b': b }).run(flowOf(nodes, 'start>a>reply start>b>reply'));
  await Promise.all([a.reached, b.reached]);
  b.answer({ body: 2 });
  a.answer({ body: 1 });
  expect((await run).output).toBe(3);
});

test('a run ends only once every node has settled, whenever it responded', async () => {
  const bridle = new TestEngine();
  const nodes = { reply: respond('made', 201), look: read('/look'), log: write('/log') };
  expect(await bridle.run(flowOf(nodes, 'start>reply start>look>log'))).toMatchObject({
    output: 'made',
    responds: 201,
  });
  expect(bridle.api.paths()).toEqual(['/look', '/log']);
});

test('a failure starts nothing new, aborts reads, and waits for the write in flight', async () => {
  const [save, look, bad] = [held(), held(), held()];
  const bridle = new TestEngine({ '/save': save, '/look': look, '/bad': bad });
  const nodes = { save: write('/save'), look: read('/look'), bad: read('/bad'), next: write('/next') };
  const { id, endedOrParked } = bridle.start(flowOf(nodes, 'start>save>next start>look start>bad'));
  const [saving, looking] = await Promise.all([save.reached, look.reached, bad.reached]);
  bad.answer({ status: 500 });
  await bridle.journal.until(id, ({ steps }) => steps.get('bad')?.status === 'failed');
  expect([looking.signal.aborted, saving.signal.aborted]).toEqual([true, false]);
  save.answer();

  const run = await endedOrParked();
  expect(run.error).toMatchObject({ code: 'http_error', node: 'bad' });
  expect(statusesOf(run)).toEqual({ start: 'succeeded', save: 'succeeded', look: 'cancelled', bad: 'failed' });
  expect(bridle.api.paths()).not.toContain('/next');
});

test('a run stops at its limit of steps', async () => {
  const run = await new TestEngine({}, { runSteps: 2 }).run(flowOf({ a: set(1), b: set(2) }, 'start>a>b'));
  expect([run.error.code, [...run.steps.keys()]]).toEqual(['too_many_steps', ['start', 'a']]);
});

test('a handle tells at once of input that does not fit', async () => {
  const bridle = new TestEngine();
  const flow = flowOf({ start: { kind: 'start', config: { input: { type: 'string' } } } }, '');
  const [bad, good] = [bridle.start(flow, 1), bridle.start(flow, 'text')];
  expect([bad.hasBadInput(), good.hasBadInput()]).toEqual([true, false]);
  expect([(await bad.endedOrParked()).status, (await good.endedOrParked()).status]).toEqual(['failed', 'succeeded']);
});
