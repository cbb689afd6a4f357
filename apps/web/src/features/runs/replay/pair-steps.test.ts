import { foldEvents } from '@bridle/flow';
import { expect, test } from 'vitest';
import { loopRun } from '../testing/loop-run.ts';
import { supportRun } from '../testing/support-run.ts';
import { firstParting, pairSteps } from './pair-steps.ts';

const pairs = (before, after) => pairSteps(foldEvents(before).steps, foldEvents(after).steps);
const recorded = loopRun({ '/a': 1, '/b': 2 });

test('the same run does not part from itself', () => {
  expect(firstParting(pairs(supportRun, supportRun))).toBeUndefined();
});

test('the runs part at the innermost step that asked something else, and what follows is only marked', () => {
  const all = pairs(recorded, loopRun({ '/a': 1, '/c': undefined }));
  expect(all.map(({ key, difference, isParting }) => [key, difference?.label, isParting])).toEqual([
    ['loop', 'Not finished', false],
    ['loop/0/lookup', undefined, false],
    ['loop/0/lookup/fetch', undefined, false],
    ['loop/1/lookup', 'Not finished', false],
    ['loop/1/lookup/fetch', 'Other request', true],
    ['reply', 'Not in the replay', false],
  ]);
  expect(firstParting(all)?.difference?.why).toBe('In the replay, request.url is "/c", not "/b".');
});

test('another value is blamed on the step that made it, not on those around it', () => {
  expect(firstParting(pairs(recorded, loopRun({ '/a': 1, '/b': 3 })))).toMatchObject({
    key: 'loop/1/lookup/fetch',
    difference: { aspect: { recorded: 2, replayed: 3 } },
  });
});

test('a call that diverged with the same arguments says that its tool changed', () => {
  const parting = firstParting(pairs(recorded, loopRun({ '/a': 1, '/b': undefined })));
  expect(parting?.difference?.why).toContain('definition');
});

test('the runs part at an answer that has another status', () => {
  const answering = (responds) => [{ type: 'step.succeeded', at: 1, key: 'reply', node: 'reply', value: 1, responds }];
  expect(firstParting(pairs(answering(200), answering(201)))?.difference?.why).toBe(
    'In the replay, status is 201, not 200.',
  );
});
