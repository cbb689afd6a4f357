import { creditsByNode, openQuestion } from '@bridle/flow';
import { expect, test } from 'vitest';
import { approval, branch, each, inside, oneStep, read, repeat, set, subFlow, tool, write } from '../testing/nodes.ts';
import { held, statuses } from '../testing/test-api.ts';
import { TestEngine } from '../testing/test-engine.ts';

test('each keeps to its bound, and gives results in order whatever order they come in', async () => {
  const [a, b, c] = [held(), held(), held()];
  const bridle = new TestEngine({ '/a': a, '/b': b, '/c': c });
  const flow = oneStep(each('{{ input }}', '{{ step.index }}{{ fetch.body }}', { concurrency: 2 }), {
    fetch: read('/{{ step.item }}'),
  });
  const { id, endedOrParked } = bridle.start(flow, ['a', 'b', 'c']);
  await bridle.journal.until(id, ({ steps }) => steps.get('step/1/fetch')?.sent);
  expect(bridle.api.paths()).toEqual(['/a', '/b']);
  b.answer();
  c.answer();
  await bridle.journal.until(id, ({ steps }) => steps.get('step/2/fetch')?.end);
  a.answer();

  const state = await endedOrParked();
  expect([state.output, creditsByNode(state)]).toEqual([['0/a', '1/b', '2/c'], { fetch: 3 }]);
  expect(state.steps.get('step/2/fetch')).toMatchObject({ node: 'fetch', parent: 'step', pass: 2, type: 'node' });
  expect((await bridle.run(flow, [])).output).toEqual([]);
  expect((await bridle.run(flow, {})).error.code).toBe('invalid_items');
});

test('state belongs to the pass: an inner loop runs on every outer one, and a skipped node is not the last pass’s', async () => {
  const body = {
    odd: branch('step.index == 0'),
    first: set('first'),
    inner: each('{{ step.item }}', '{{ cell }}'),
    cell: inside('inner', set('{{ first | default: "later" }} {{ step.index }}.{{ inner.item }}')),
  };
  const flow = oneStep(each('{{ input }}', '{{ inner }}'), body, 'odd:yes>first>inner odd:else>inner');
  const { output } = await new TestEngine().run(flow, [['a', 'b'], ['c']]);
  expect(output).toEqual([['first 0.a', 'first 0.b'], ['later 1.c']]);
});

test('a failed pass fails the loop at once, or is collected', async () => {
  const parsing = (onError) =>
    oneStep(each(['1', '{', '3'], '{{ parse }}', { onError }), {
      parse: tool('json_parse', { text: '{{ step.item }}' }),
    });
  const bridle = new TestEngine();
  const { error, credits } = await bridle.run(parsing('fail'));
  expect([error.node, error.detail, credits]).toEqual(['step', expect.stringMatching(/^Item 1, "parse": /), 2]);
  expect((await bridle.run(parsing('collect'))).output).toMatchObject([1, { error: { code: 'invalid_json' } }, 3]);
});

test('a failed pass leaves no question behind', async () => {
  const bad = held();
  const bridle = new TestEngine({ '/bad': bad });
  const { id, endedOrParked } = bridle.start(
    oneStep(each([1], 1, { onError: 'collect' }), { ask: approval(), bad: read('/bad') }),
  );
  await bridle.journal.until(id, ({ steps }) => steps.get('step/0/ask')?.questions);
  bad.answer({ status: 500 });
  expect((await endedOrParked()).status).toBe('succeeded');
  // The run's end would close it too, but that may be long after.
  expect(bridle.journal.eventsOf(id).filter(({ type }) => type === 'step.cancelled')).toMatchObject([
    { key: 'step/0/ask' },
  ]);
});

test('a pass that waits holds its place, and a restart repeats nothing', async () => {
  const bridle = new TestEngine();
  const flow = oneStep(each([1, 2], '{{ step.item }}'), { pay: write('/{{ step.item }}', { approval: 'always' }) });
  const { id } = await bridle.run(flow);
  for (const key of ['step/0/pay', 'step/1/pay']) {
    const { unfinished } = await bridle.engine.endedOrParked(id);
    expect([...unfinished].filter(openQuestion).map((step) => step.key)).toEqual([key]);
    await bridle.restart();
    await bridle.decide(id, key, 'approve');
  }
  expect([(await bridle.ended(id)).output, bridle.api.paths()]).toEqual([
    [1, 2],
    ['/1', '/2'],
  ]);
});

test('retrying a container makes only what failed, and never a write', async () => {
  const retrying = (call) =>
    oneStep(each([1, 2], '{{ it.body }}', { retry: { attempts: 2, seconds: 0 } }), { it: call('/{{ step.item }}') });
  const bridle = new TestEngine({ '/2': statuses(500, 200, 500) });
  expect((await bridle.run(retrying(read))).output).toEqual(['/1', '/2']);
  expect((await bridle.run(retrying(write))).error.code).toBe('http_error');
  expect(bridle.api.paths()).toEqual(['/1', '/2', '/2', '/1', '/2']);
});

test('repeat hands each result to the next pass, and reaching its maximum is a failure', async () => {
  const doubling = (max) =>
    oneStep(repeat({ initial: 1, result: '{{ next }}', until: 'next == 8', max }), {
      next: set('{{ step.previous | times: 2 }}'),
    });
  const bridle = new TestEngine();
  expect((await bridle.run(doubling(3))).output).toEqual([2, 4, 8]);
  expect((await bridle.run(doubling(2))).error.code).toBe('max_passes');
});

test('flows that call each other stop at the depth limit', async () => {
  const flow = oneStep(subFlow('again'));
  expect((await new TestEngine().run(flow, {}, { subFlows: { again: flow } })).error.code).toBe('too_deep');
});
