import { foldEvents } from '@bridle/flow';
import { expect, test } from 'vitest';
import { supportRun } from '../testing/support-run.ts';
import { timelineRows } from './timeline-rows.ts';

const run = foldEvents(supportRun);

test('steps nest under their agent, also when another node came between them, and a wait precedes its call', () => {
  expect(timelineRows(run, new Set()).map(({ id, depth, credits }) => [id, depth, credits])).toEqual([
    ['start', 0, 0],
    ['helper', 0, 2],
    ['helper/1', 1, 0],
    ['helper/1/0', 1, 0],
    ['helper/2', 1, 0],
    ['helper/2/0', 1, 1],
    ['helper/3', 1, 0],
    ['helper/3/0#apr_1', 1, 0],
    ['helper/3/0', 1, 1],
    ['hand_off', 0, 0],
  ]);
});

test('a collapsed agent still shows its credits and the calls that failed or were refused', () => {
  const rows = timelineRows(run, new Set(['helper']));
  expect(rows.map(({ id }) => id)).toEqual(['start', 'helper', 'hand_off']);
  expect(rows[1]).toMatchObject({ credits: 2, nested: { modelSteps: 3, failedCalls: 2, isOpen: false } });
});
