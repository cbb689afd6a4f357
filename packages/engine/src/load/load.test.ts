import { limits, serverLimits } from '@bridle/flow';
import { expect, test } from 'vitest';
import { SingleProcess } from '../cluster/single-process.ts';
import { Streams } from '../journal/streams.ts';
import { Capacity } from './capacity.ts';
import { workingTime } from './working-time.ts';

test('floods from several accounts leave capacity for one that holds little', () => {
  const runs = new Capacity(serverLimits, 'runs', 'runs');
  for (const owner of ['a', 'b', 'c']) while (runs.hasCapacity(owner)) runs.add(owner, 1);
  expect(() => runs.assertCapacity('a')).toThrow('(runsPerAccount)');
  expect(() => runs.assertCapacity('b')).toThrow('(runs)');
  expect(runs.hasCapacity('modest')).toBe(true);
});

test('neither a wait nor an outage is working time', () => {
  const week = 7 * 24 * 3600_000;
  const events = [
    { type: 'run.started', at: 0 },
    { type: 'run.parked', at: 100 },
    { type: 'call.decided', at: 5000 },
    { type: 'run.resumed', at: 9000 },
    { type: 'step.started', at: 9020 },
  ];
  expect(workingTime(events)).toBe(120);
  expect(workingTime([...events, { type: 'step.succeeded', at: week }])).toBeLessThan(3600_000);
});

test('one who watches from the start gets the text of a run that ends before they read', async () => {
  const stored = [{ type: 'run.started' }, { type: 'run.ended' }];
  const streams = new Streams({ events: async () => stored }, new SingleProcess(), () => true);
  const stream = streams.watch('run', 0, new AbortController().signal, undefined);
  const text = { type: 'model.text', key: 'helper/1', text: 'Hi', upTo: 2 };
  for (const [event, position] of [
    [stored[0], 1],
    [text, 1],
    [stored[1], 2],
  ])
    streams.send('run', [{ event, json: '', position }]);
  expect((await Array.fromAsync(stream)).flat().map(({ event }) => event)).toEqual([stored[0], text, stored[1]]);
});

test('nothing piles up for a slow reader, which gets every event once from the journal', async () => {
  const events = [];
  const loads = [];
  const streams = new Streams(
    {
      async events(_id, after) {
        loads.push(after);
        return events.slice(after);
      },
    },
    new SingleProcess(),
    () => true,
  );
  const record = (type, value = '') => {
    const event = { type, value };
    streams.send('run', [{ event, json: JSON.stringify(event), position: events.push(event) }]);
  };
  const stream = streams.watch('run', 0, new AbortController().signal, []);
  const next = async () => (await stream.next()).value?.map(({ position }) => position);
  record('run.started');
  expect([await next(), await next()]).toEqual([[1], []]);
  record('step.succeeded');
  expect(await next()).toEqual([2]);
  for (let step = 0; step < 4; step++) record('step.succeeded', 'x'.repeat(limits.streamBacklogCharacters / 2));
  expect(await next()).toEqual([3, 4, 5, 6]);
  record('run.ended');
  expect([await next(), await next()]).toEqual([[7], undefined]);
  expect(loads).toEqual([0, 2]);
  expect(streams.has('run')).toBe(false);
});
