import { openQuestion } from '@bridle/flow';
import { expect, test, vi } from 'vitest';
import { agent, approval, delay, flowOf, oneStep, read, respond, write } from '../testing/nodes.ts';
import { held } from '../testing/test-api.ts';
import { statusesOf, TestEngine } from '../testing/test-engine.ts';
import { typesIn } from '../testing/test-journal.ts';

const asking = { approval: 'always' };
const lookAndSave = flowOf({ look: read('/look'), save: write('/save', asking) }, 'start>look start>save');
const soon = (check) => vi.waitFor(check, { interval: 1, timeout: 20_000 });

test('a long delay leaves memory, and the run goes on when it is due, repeating nothing', async () => {
  const bridle = new TestEngine();
  const nodes = { look: read('/look'), wait: delay(3600), reply: respond('{{ look.body }}') };
  const { id, status, wakesAt, steps } = await bridle.run(flowOf(nodes, 'start>look>wait>reply'));
  expect([status, wakesAt, bridle.engine.activeCount]).toEqual(['waiting', steps.get('wait').sleepsUntil, 0]);
  await bridle.skip(3600);
  expect(await bridle.ended(id)).toMatchObject({ output: '/look', credits: 2 });
  expect(bridle.api.paths()).toEqual(['/look']);
});

test.each([
  ['approve', 'succeeded', ['/save']],
  ['decline', 'failed', []],
])('a write waits for a person, who says %s', async (decision, status, paths) => {
  const bridle = new TestEngine();
  const { id } = await bridle.run(oneStep(write('/save', asking)));
  expect(bridle.api.paths()).toEqual([]);
  await bridle.decide(id, 'step', decision);
  expect([(await bridle.engine.handleOf(id).endedOrParked()).status, bridle.api.paths()]).toEqual([status, paths]);
});

test('of two answers at once, one counts', async () => {
  const bridle = new TestEngine();
  const { id, steps } = await bridle.run(oneStep(write('/save', asking)));
  const answer = (decision) => bridle.engine.decide(id, openQuestion(steps.get('step')).id, { decision });
  const answers = await Promise.allSettled([answer('approve'), answer('approve')]);
  expect(answers).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'approval_used' } }]);
  expect([(await bridle.ended(id)).status, bridle.api.paths()]).toEqual(['succeeded', ['/save']]);
});

test('an approval that nobody answers expires, and leaves by the declined port', async () => {
  const bridle = new TestEngine();
  const nodes = { ask: approval({ timeout: 600 }), save: write('/save'), reply: respond('{{ ask.expired }}') };
  const { id } = await bridle.run(flowOf(nodes, 'start>ask:approved>save ask:declined>reply'));
  await bridle.skip(600);
  expect([(await bridle.ended(id)).output, bridle.api.paths()]).toEqual([true, []]);
});

test('an agent’s proposals are decided together, and its model is not asked again', async () => {
  const bridle = new TestEngine();
  const helper = agent([{ calls: [{ tool: 'a' }, { tool: 'b' }] }, { text: 'Done' }]);
  const nodes = { helper, a: write('/a', asking), b: write('/b', asking) };
  const { id } = await bridle.run(flowOf(nodes, 'start>helper:tools>a helper:tools>b'));
  await bridle.decide(id, 'helper/1/0', 'approve');
  expect([(await bridle.engine.endedOrParked(id)).status, bridle.api.paths()]).toEqual(['waiting', []]);
  await bridle.decide(id, 'helper/1/1', 'decline');
  expect(statusesOf(await bridle.ended(id))).toMatchObject({ helper: 'succeeded', 'helper/1/1': 'refused' });
  expect([bridle.api.paths(), bridle.modelRequests]).toEqual([['/a'], [1, 3]]);
});

test('an answer is acted on while another step of its run is still busy', async () => {
  const look = held();
  const bridle = new TestEngine({ '/look': look });
  const { id, endedOrParked } = bridle.start(lookAndSave);
  await bridle.decide(id, 'save', 'approve');
  const state = await bridle.journal.until(id, ({ steps }) => steps.get('save').status === 'succeeded');
  expect(statusesOf(state).look).toBe('running');
  look.answer();
  expect((await endedOrParked()).status).toBe('succeeded');
});

test('an answer that comes while its run’s parking is on the way to the disk is not missed', async () => {
  const bridle = new TestEngine();
  const parking = bridle.journal.hold('run.parked');
  const { id, endedOrParked, peek } = bridle.start(oneStep(write('/save', asking)));
  await parking.reached;
  const step = peek().state.steps.get('step');
  const answered = bridle.engine.decide(id, openQuestion(step).id, { decision: 'approve' });
  await soon(() => expect(openQuestion(step)).toBeUndefined());
  parking.release();
  await answered;
  expect((await endedOrParked()).status).toBe('succeeded');
});

test.each([
  ['an answer', (engine, id, question) => engine.decide(id, question.id, { decision: 'approve' }), 'succeeded'],
  ['a cancel', (engine, id) => engine.cancel(id), 'cancelled'],
])('%s is not missed at any moment of its run’s leaving memory', async (_name, command, status) => {
  const activeCounts = new Set();
  for (let microtasks = 0; microtasks < 16; microtasks++) {
    const bridle = new TestEngine();
    const { id } = bridle.start(oneStep(write('/save', asking)));
    const { steps } = await bridle.journal.until(id, (state) => state.status === 'waiting');
    for (let count = 0; count < microtasks; count++) await undefined;
    activeCounts.add(bridle.engine.activeCount);
    await command(bridle.engine, id, openQuestion(steps.get('step')));
    expect((await bridle.engine.endedOrParked(id)).status).toBe(status);
  }
  expect(activeCounts).toEqual(new Set([1, 0]));
});

test('an answer that shares a commit with its run’s parking leaves the run due, so a crash cannot strand it', async () => {
  const look = held();
  const bridle = new TestEngine({ '/look': look });
  // All that is recorded while this commit is held goes into the next.
  const earlier = bridle.journal.hold('call.asked');
  const { id, peek } = bridle.start(lookAndSave);
  const { state } = peek();
  await earlier.reached;
  look.answer();
  await soon(() => expect(state.status).toBe('waiting'));
  void bridle.engine.decide(id, openQuestion(state.steps.get('save')).id, { decision: 'approve' });
  await soon(() => expect(openQuestion(state.steps.get('save'))).toBeUndefined());
  bridle.crashesAt = (entries, isStored) => isStored && typesIn(entries).includes('call.decided');
  earlier.release();

  const stored = await bridle.journal.until(id, ({ steps }) => steps.get('save')?.questions?.[0].answer);
  expect(bridle.journal.commits.map(typesIn)).toContainEqual(expect.arrayContaining(['run.parked', 'call.decided']));
  expect(stored.status).toBe('running');
  expect([(await bridle.ended(id)).status, bridle.crashes]).toEqual(['succeeded', 1]);
  expect(bridle.api.paths()).toEqual(['/look', '/save']);
});
