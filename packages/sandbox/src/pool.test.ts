import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createSandbox, sandboxLimits } from './index.ts';
import { body, useSandbox } from './testing/calls.ts';
import { isRunning, workersOf } from './testing/processes.ts';

const patiently = { timeout: 20_000, interval: 100 };
const one = body('return 1');
const endless = body('print("begun", end="")', 'while True: pass');

test('nothing starts before the first need, or after closing', async () => {
  const sandbox = createSandbox();
  await sandbox.close();
  await expect(sandbox.inspect(one, 'ada')).rejects.toMatchObject({ code: 'python_unavailable', delivery: 'unsent' });
  expect(workersOf()).toEqual([]);
});

describe('a pool of two', () => {
  const { call, failure, sandbox } = useSandbox({ size: 2 });

  test('a timeout kills the worker, keeps what was printed, and leaves a spare', async () => {
    const onPrinted = vi.fn();
    expect((await failure(endless, {}, { timeoutSeconds: 1, onPrinted })).code).toBe('timeout');
    expect(onPrinted.mock.calls).toEqual([['begun']]);
    await expect.poll(() => workersOf().length, patiently).toBeGreaterThan(0);
    expect(await call(one)).toBe(1);
  });

  test("one owner's endless loops fill only their own queue, and an abort ends them", async () => {
    await sandbox.inspect(endless, 'hog');
    const stop = new AbortController();
    const hog = () => failure(endless, {}, { owner: 'hog', signal: AbortSignal.any([stop.signal]) });
    const hogs = [hog()];
    expect(await call(one)).toBe(1);
    hogs.push(...Array.from({ length: sandboxLimits.waitingCallsPerOwner }, hog));
    expect(await hog()).toMatchObject({ code: 'python_busy', delivery: 'unsent' });
    expect(await call(one)).toBe(1);
    expect(workersOf().map((id) => getPriority(id) > getPriority())).toEqual([true, true]);
    stop.abort();
    const [running, ...waiting] = await Promise.all(hogs);
    expect(running).toMatchObject({ code: 'cancelled', delivery: undefined });
    expect(new Set(waiting.map(({ code, delivery }) => `${code} ${delivery}`))).toEqual(new Set(['cancelled unsent']));
  });

  test('closing fails the calls under way and leaves no worker', async () => {
    const failed = failure(endless, {}, { owner: 'hog' });
    await call(one);
    await sandbox.close();
    expect((await failed).code).toBe('python_crashed');
    expect(workersOf()).toEqual([]);
  });
});

describe('an idle pool', () => {
  const { call } = useSandbox({ idleSeconds: 0.2 });

  test('shrinks to nothing, and starts again', async () => {
    await expect.poll(() => workersOf(), patiently).toEqual([]);
    expect(await call(one)).toBe(1);
  });
});

test('no worker outlives a server that is killed, whether it loops or sleeps', async () => {
  const server = spawn(process.execPath, [join(import.meta.dirname, 'testing', 'doomed-parent.ts')]);
  onTestFinished(() => void server.kill('SIGKILL'));
  await once(server.stdout, 'data');
  const workers = workersOf(server.pid);
  expect(workers.length).toBeGreaterThanOrEqual(2);
  // Only the loop takes this many ticks of a processor.
  const ticksOf = (pid) => Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[11]);
  const before = workers.map(ticksOf);
  await expect.poll(() => workers.some((pid, index) => ticksOf(pid) > before[index] + 15), patiently).toBe(true);
  server.kill('SIGKILL');
  await expect.poll(() => workers.filter(isRunning), patiently).toEqual([]);
});
