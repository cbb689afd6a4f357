import { BridleError, toBridleError } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { keptLog } from '../../../testing/monitoring.ts';
import { describeError } from './describe-error.ts';

test('nothing that an error quotes is logged, wherever in it that stands', async () => {
  const noise = fc.constantFrom('', '\n', '\n    at ', '\n    at f (/', ':1:2', ':1:2)', '\n', 'Error: ', '$&');
  const quoting = fc
    .array(noise)
    .chain((before) => fc.array(noise).map((after) => [...before, 'private', ...after].join('')));
  const property = fc.property(quoting, (text) => {
    const withFields = Object.assign(new TypeError(text), { detail: text, input: text, path: text, where: text });
    const errors = [
      text,
      { message: text },
      withFields,
      new AggregateError([withFields], text),
      new Error('', { cause: text }),
    ];
    for (const error of [...errors, ...errors.map(toBridleError), new BridleError('any', text, { data: { text } })])
      expect(JSON.stringify(describeError(error))).not.toContain('private');
  });
  await fc.assert(property, { seed: 1 });
});

test('an error’s kind, place and causes are logged, and a message that is fixed', () => {
  const cause = Object.assign(new Error('database or disk is full'), { code: 'SQLITE_FULL' });
  expect(describeError(new TypeError('Any', { cause }))).toEqual({
    type: 'TypeError',
    stack: expect.arrayContaining([expect.stringContaining('log.test.ts')]),
    cause: expect.objectContaining({ code: 'SQLITE_FULL', message: 'database or disk is full' }),
  });
});

test('a fault that repeats is logged at once, and then as a count', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const log = keptLog();
  const outage = () => new BridleError('storage_unavailable', 'Down');
  for (let count = 0; count < 500; count++) log.onError(outage(), `run_${count}`);
  log.onError(new RangeError());
  await vi.advanceTimersByTimeAsync(60_000);
  expect(vi.getTimerCount()).toBe(0);
  log.onError(outage());
  await vi.advanceTimersByTimeAsync(0);
  expect(log.lines()).toMatchObject([
    { level: 'error', msg: 'fault', run: 'run_0', error: { code: 'storage_unavailable' } },
    { msg: 'fault', error: { type: 'RangeError' } },
    { msg: 'fault repeated', times: 499, runs: expect.objectContaining({ 0: 'run_1', length: 20 }) },
    { msg: 'fault', error: { code: 'storage_unavailable' } },
  ]);
});

test('BRIDLE_LOG sets the level', () => {
  expect([keptLog().logger.level, keptLog(' DEBUG ').logger.level]).toEqual(['info', 'debug']);
  expect(() => keptLog('loud')).toThrow(/BRIDLE_LOG is one of debug, info/);
});
