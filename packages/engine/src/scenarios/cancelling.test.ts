import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { openQuestion } from '@bridle/flow';
import { expect, test } from 'vitest';
import { each, flowOf, oneStep, read, subFlow, write } from '../testing/nodes.ts';
import { held } from '../testing/test-api.ts';
import { statusesOf, TestEngine } from '../testing/test-engine.ts';

test('cancelling reaches into passes and sub-flows, and an aborted write stays unknown', async () => {
  const [look, save] = [held(), held()];
  const bridle = new TestEngine({ '/look': look, '/save': save });
  const flow = oneStep(each([1, 2], 1), { look: read('/look'), sub: subFlow('inner') });
  const { id } = bridle.start(flow, {}, { subFlows: { inner: oneStep(write('/save')) } });
  const requests = await Promise.all([look.reached, save.reached]);

  const state = await bridle.engine.cancel(id);
  expect([state.status, ...requests.map(({ signal }) => signal.aborted)]).toEqual(['cancelled', true, true]);
  expect(statusesOf(state)).toMatchObject({ 'step/0/look': 'cancelled', 'step/0/sub/step': 'unknown' });
  expect(bridle.api.requests).toHaveLength(2);
  await expect(bridle.engine.cancel(id)).rejects.toMatchObject({ code: 'run_ended' });
});

test('cancelling a parked run withdraws its question', async () => {
  const bridle = new TestEngine();
  const { id, steps } = await bridle.run(oneStep(write('/save', { approval: 'always' })));
  expect((await bridle.engine.cancel(id)).status).toBe('cancelled');
  const late = bridle.engine.decide(id, openQuestion(steps.get('step')).id, { decision: 'approve' });
  await expect(late).rejects.toMatchObject({ code: 'approval_used' });
  expect(bridle.api.paths()).toEqual([]);
});

test('a write that is cancelled while its intent is being stored is neither sent nor charged', async () => {
  const bridle = new TestEngine();
  const intent = bridle.journal.hold('call.sent');
  const { id, endedOrParked } = bridle.start(oneStep(write('/save')));
  await intent.reached;
  const cancelled = bridle.engine.cancel(id);
  await yieldToEventLoop();
  intent.release();
  await cancelled;
  expect([await endedOrParked(), bridle.api.paths()]).toMatchObject([{ status: 'cancelled', credits: 0 }, []]);
});

test('a chat turn whose person has gone lets its write finish, and starts no other', async () => {
  const save = held();
  const bridle = new TestEngine({ '/save': save });
  const flow = flowOf({ save: write('/save'), next: write('/next') }, 'start>save>next');
  const { id, endedOrParked } = bridle.start(flow, {}, { trigger: 'chat' });
  await save.reached;
  bridle.engine.leaveTurn(id);
  save.answer();
  const state = await endedOrParked();
  expect([state.status, statusesOf(state).save, bridle.api.paths()]).toEqual(['cancelled', 'succeeded', ['/save']]);
});

test('a chat turn that is stopped during a write waits for a person to say what became of it', async () => {
  const save = held();
  const bridle = new TestEngine({ '/save': save });
  const { id, endedOrParked } = bridle.start(oneStep(write('/save')), {}, { trigger: 'chat' });
  await save.reached;
  await bridle.engine.stopTurn(id);
  const { status, steps } = await endedOrParked();
  expect([status, openQuestion(steps.get('step')).kind]).toEqual(['waiting', 'unknown_outcome']);
});
