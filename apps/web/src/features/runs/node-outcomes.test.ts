import { foldEvents } from '@bridle/flow';
import { expect, test } from 'vitest';
import { nodeOutcomes } from './node-outcomes.ts';
import { calledName } from './steps.ts';
import { supportRun, untilParked } from './testing/support-run.ts';

test('calls fall on their tools, without the time that they waited for a person', () => {
  expect(Object.fromEntries(nodeOutcomes(foldEvents(supportRun)))).toMatchObject({
    helper: { status: 'succeeded', modelSteps: 3, calls: 3, credits: 0, toolCredits: 2 },
    orders: { status: 'failed', calls: 1, credits: 1, milliseconds: 50 },
    refund: { status: 'succeeded', calls: 1, credits: 1, milliseconds: 50 },
    hand_off: { status: 'skipped' },
  });
});

test('a call to a tool that the agent lacks keeps its name, and does not mark the agent as refused', () => {
  const run = foldEvents(untilParked);
  expect(nodeOutcomes(run).get('helper')?.status).toBe('waiting');
  const calls = [...run.steps.values()].filter(({ type }) => type === 'call');
  expect(calls.map((call) => calledName(run, call))).toEqual(['delete_all', 'orders', 'refund']);
});
