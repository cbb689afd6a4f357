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

test('steps that are taken over, or opened again by a retry around them, reach the snapshot', () => {
  const error = { code: 'timeout', detail: 'Too slow.' };
  const inner = { key: 'loop/0/fetch', node: 'fetch', parent: 'loop', pass: 0 };
  const events = [
    { type: 'step.reused', step: { key: 'start', node: 'start', type: 'node', status: 'succeeded', end: 1 } },
    { type: 'step.started', key: 'loop', node: 'loop' },
    { type: 'step.failed', ...inner, error },
    { type: 'step.retrying', key: 'loop', error, until: 9, reopens: [inner.key] },
  ].map((event) => ({ ...event, at: 5 }));
  const reader = new RunReader();
  for (const [index, event] of events.entries()) {
    reader.read(event);
    expect(reader.snapshot().steps).toEqual(foldEvents(events.slice(0, index + 1)).steps);
  }
});
