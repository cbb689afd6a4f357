import { expect, onTestFinished, test, vi } from 'vitest';
import { runUntilSignal } from './until-signal.ts';

test('a stop that never ends exits with 1 after 13 seconds', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers().restoreAllMocks());
  const exit = vi.spyOn(process, 'exit').mockImplementation(() => undefined);
  const on = vi.spyOn(process, 'on').mockReturnThis();
  vi.spyOn(console, 'log').mockImplementation(() => undefined);
  const logger = { info: vi.fn(), error: vi.fn() };
  void runUntilSignal('server', { url: undefined, close: () => new Promise(() => {}) }, '', { logger });
  on.mock.calls.find(([name]) => name === 'SIGTERM')[1]('SIGTERM');
  await vi.advanceTimersByTimeAsync(12_999);
  expect(exit).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect([exit.mock.calls, logger.error.mock.calls[0][1]]).toEqual([[[1]], 'stop timed out']);
});
