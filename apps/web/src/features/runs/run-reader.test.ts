import { foldEvents } from '@bridle/flow';
import { expect, test } from 'vitest';
import { RunReader } from './run-reader.ts';
import { supportRun } from './testing/support-run.ts';

function snapshots() {
  const reader = new RunReader();
  return supportRun.map((event) => {
    reader.read(event);
    return reader.snapshot();
  });
}

test('each snapshot stays the fold of the events before it', () => {
  expect(snapshots()).toEqual(supportRun.map((_, index) => foldEvents(supportRun.slice(0, index + 1))));
});

test('a step that has ended keeps its identity', () => {
  const all = snapshots();
  expect(all.at(-1)?.steps.get('start')).toBe(all[1]?.steps.get('start'));
});
