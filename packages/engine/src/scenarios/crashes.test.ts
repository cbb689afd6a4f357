import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { hasEnded, limits, openQuestion } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { agent, delay, each, flowOf, inside, oneStep, read, respond, subFlow, write } from '../testing/nodes.ts';
import { held } from '../testing/test-api.ts';
import { statusesOf, TestEngine } from '../testing/test-engine.ts';

/** By shape, the nodes that stand for one place in a graph. Every call has a path of its own. */
const shapes = {
  read: (id) => ({ [id]: read(`/${id}`) }),
  write: (id) => ({ [id]: write(`/${id}`) }),
  idempotent: (id) => ({ [id]: write(`/${id}`, { idempotent: true }) }),
  approved: (id) => ({ [id]: write(`/${id}`, { approval: 'always' }) }),
  delay: (id) => ({ [id]: delay(60) }),
  subFlow: (id) => ({ [id]: subFlow('inner', { id }) }),
  each: (id) => ({
    [id]: each([1, 2], 1, { concurrency: 2 }),
    [`${id}_item`]: inside(id, write(`/${id}/{{ ${id}.item }}`)),
  }),
  agent: (id) => ({
    [id]: agent([{ calls: [{ tool: `${id}_tool` }] }, { text: 'Done' }]),
    [`${id}_tool`]: write(`/${id}`, { approval: 'never' }),
  }),
};
const subFlows = { inner: oneStep(write('/{{ input.id }}')) };

const flows = fc
  .array(fc.record({ shape: fc.constantFrom(...Object.keys(shapes)), parent: fc.nat() }), {
    minLength: 2,
    maxLength: 5,
  })
  .map((places) => {
    const nodes = { reply: respond('done') };
    const paths = places.map(({ shape, parent }, index) => {
      const [id, before] = [`n${index}`, parent % (index + 1)];
      Object.assign(nodes, shapes[shape](id));
      return `${before === 0 ? 'start' : `n${before - 1}`}>${id}>reply ${shape === 'agent' ? `${id}:tools>${id}_tool` : ''}`;
    });
    return flowOf(nodes, paths.join(' '));
  });

const pathOf = ({ sent }) => sent.arguments.url && new URL(sent.arguments.url).pathname;

/** Sees a run to its end as an honest person would, who approves, and looks up whether a write in doubt arrived. */
async function attend(bridle, id, seen) {
  for (;;) {
    const state = await bridle.journal.until(id, ({ status }) => status !== 'running');
    if (hasEnded(state.status)) return state;
    const asking = [...state.unfinished].find(openQuestion);
    if (asking) {
      const isInDoubt = openQuestion(asking).kind === 'unknown_outcome';
      const decision = !isInDoubt ? 'approve' : bridle.api.paths().includes(pathOf(asking)) ? 'done' : 'retry';
      seen.add(decision);
      await bridle.decide(id, asking.key, decision);
    } else {
      expect(
        [...state.unfinished].some(({ sleepsUntil }) => sleepsUntil),
        'The run waits for nothing',
      ).toBe(true);
      await bridle.skip(60);
      await bridle.journal.until(id, ({ wakesAt }) => wakesAt !== state.wakesAt);
    }
  }
}

/** Runs a flow, crashing at one of the moments just before and just after each commit. */
async function runWithCrash(flow, crashPoint, seen) {
  // An earlier run may have moved the clock on.
  vi.restoreAllMocks();
  const bridle = new TestEngine();
  const crashed = Promise.withResolvers();
  let points = 0;
  let before = null;
  bridle.crashesAt = () => {
    if (points++ !== crashPoint) return false;
    before = { requests: bridle.api.requests.length, stored: bridle.journal.until(id, () => true) };
    crashed.resolve();
    return true;
  };
  const { id, stored } = bridle.start(flow, {}, { subFlows });
  // A run that is watched commits as often as it can.
  bridle.engine.watchNew(id, new AbortController().signal);
  await Promise.race([stored(), crashed.promise]);
  const state = crashPoint === 0 ? undefined : await attend(bridle, id, seen);
  // The moment after the last commit is yet to pass.
  await yieldToEventLoop();
  return { bridle, state, before };
}

test('a crash at any commit changes no outcome, repeats no write, and repeats no step whose end was stored', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(flows, async (flow) => {
    const calm = await runWithCrash(flow, -1, seen);
    expect(calm.state.output).toBe('done');
    for (let crashPoint = 0; ; crashPoint++) {
      const { bridle, state, before } = await runWithCrash(flow, crashPoint, seen);
      if (!before) break;
      const { requests } = bridle.api;
      const writes = requests.filter(({ method }) => method === 'POST');
      if (!state) {
        expect(writes).toEqual([]);
        continue;
      }
      expect([state.output, statusesOf(state)]).toEqual(['done', statusesOf(calm.state)]);
      expect(new Set(bridle.api.paths())).toEqual(new Set(calm.bridle.api.paths()));
      // A server counts the writes under one idempotency key as one.
      const distinct = new Map(writes.map((each) => [each.headers['idempotency-key'] ?? each, each.path]));
      expect(distinct.size).toBe(new Set(distinct.values()).size);
      if (distinct.size < writes.length) seen.add('sent again under its key');

      const finished = [...(await before.stored).steps.values()].filter(({ sent, end }) => sent && end);
      for (const { path } of requests.slice(before.requests)) expect(finished.map(pathOf)).not.toContain(path);
      const retried = [...state.steps.values()].filter(
        ({ questions }) => questions?.at(-1).answer.decision === 'retry',
      );
      expect(state.credits).toBe(calm.state.credits + retried.length);
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 20 });
  expect(seen).toEqual(new Set(['approve', 'done', 'retry', 'sent again under its key']));
});

test('a write is not sent until its intent is stored, nor a caller answered until the end is', async () => {
  const bridle = new TestEngine();
  const [intent, end] = [bridle.journal.hold('call.sent'), bridle.journal.hold('run.ended')];
  const run = bridle.run(oneStep(write('/save')));
  await intent.reached;
  expect(bridle.api.paths()).toEqual([]);
  intent.release();
  await end.reached;
  expect(await Promise.race([run, yieldToEventLoop('unanswered')])).toBe('unanswered');
  end.release();
  expect([(await run).status, bridle.api.paths()]).toEqual(['succeeded', ['/save']]);
});

test('a failed commit stops its run before the write, and the run goes on from what is stored', async () => {
  const look = held();
  const bridle = new TestEngine({ '/look': look });
  const { id, endedOrParked } = bridle.start(flowOf({ look: read('/look'), save: write('/save') }, 'start>look>save'));
  await bridle.journal.until(id, ({ steps }) => steps.get('look')?.sent);
  bridle.journal.fail('call.sent');
  look.answer();
  await expect(endedOrParked()).rejects.toMatchObject({ code: 'storage_unavailable', data: { run: id } });
  expect(bridle.api.paths()).toEqual(['/look']);

  await bridle.skip(1);
  expect(await bridle.ended(id)).toMatchObject({ status: 'succeeded', credits: 2 });
  expect(bridle.api.paths()).toEqual(['/look', '/look', '/save']);
});

test.each([
  ['crash', { status: 'failed', error: { code: 'set_aside' } }],
  ['restart', { status: 'succeeded', credits: 1 }],
])('a run that every %s finds at the same step ends as %j', async (interruption, outcome) => {
  let left = limits.crashes + 1;
  const bridle = new TestEngine({
    async '/look'() {
      if (left-- === 0) return;
      await bridle.journal.until(id, ({ steps }) => steps.get('step')?.sent);
      await bridle[interruption]();
    },
  });
  const { id } = bridle.start(oneStep(read('/look')));
  expect(await bridle.ended(id)).toMatchObject(outcome);
});

test('runs that may be the cause of crashes go on one at a time', async () => {
  const look = held();
  const bridle = new TestEngine({ '/look': look });
  const ids = [1, 2].map(() => bridle.start(oneStep(read('/look'))).id);
  for (const crashes of [0, 1]) {
    for (const id of ids) await bridle.journal.until(id, (state) => state.steps.size > 0 && state.crashes === crashes);
    bridle.crash();
  }
  await yieldToEventLoop();
  expect(bridle.engine.activeCount).toBe(1);
  look.answer();
  for (const id of ids) expect((await bridle.ended(id)).status).toBe('succeeded');
});

test('a short delay that a restart interrupts keeps the deadline that it had', async () => {
  const bridle = new TestEngine();
  const { id } = bridle.start(oneStep(delay(20)));
  const { steps } = await bridle.journal.until(id, (state) => state.steps.get('step')?.sleepsUntil);
  await bridle.skip(20);
  await bridle.restart();
  expect((await bridle.ended(id)).steps.get('step')).toMatchObject({
    sleepsUntil: steps.get('step').sleepsUntil,
    credits: 1,
  });
});
