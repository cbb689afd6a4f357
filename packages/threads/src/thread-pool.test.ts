import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { ThreadPool } from './thread-pool.ts';

const tasks = `
  import { threadId } from 'node:worker_threads';
  export const double = (n) => 2 * n;
  export const thread = () => threadId;
  export const exit = () => process.exit(1);
  export const hang = (cell) => { Atomics.store(cell, 0, 1); Atomics.notify(cell, 0); Atomics.wait(cell, 0, 1); };`;

function poolOf(threads, source = tasks) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
  writeFileSync(join(folder, 'worker.mjs'), source);
  const pool = new ThreadPool(threads, 60_000);
  onTestFinished(() => pool.close().then(() => rmSync(folder, { recursive: true })));
  const run = (name, input, options = {}) =>
    pool.run(pathToFileURL(join(folder, 'worker.mjs')), name, input, { owner: 'a', ...options });
  /** Starts a task that never ends. */
  function hang(options = {}) {
    const cell = new Int32Array(new SharedArrayBuffer(4));
    const started = Atomics.waitAsync(cell, 0, 0).value;
    return { started, failure: run('hang', cell, options).catch((error) => error), hasStarted: () => cell[0] === 1 };
  }
  return { pool, run, hang };
}

test('a worker that cannot be loaded fails its task', async () => {
  await expect(poolOf(1, "import './missing.mjs';").run('double', 1)).rejects.toThrow('missing.mjs');
});

test('a task that waits is run after the thread before it is lost', async () => {
  const { run } = poolOf(1);
  expect(await run('double', 1)).toBe(2);
  const [lost, next] = await Promise.allSettled([run('exit', null), run('double', 2)]);
  expect([lost.status, next.value]).toEqual(['rejected', 4]);
});

test('many tasks share a bounded number of threads', async () => {
  const { run } = poolOf(2);
  const threads = await Promise.all([...'abcdefgh'].map((owner) => run('thread', null, { owner })));
  expect(new Set(threads).size).toBeLessThanOrEqual(2);
});

test('one owner’s endless tasks leave a thread for another, and closing fails them', async () => {
  const { pool, run, hang } = poolOf(2);
  const hogs = [hang(), hang(), hang()];
  await hogs[0].started;
  expect(await run('double', 2, { owner: 'b' })).toBe(4);
  await pool.close();
  for (const { failure } of hogs) expect(await failure).toBeInstanceOf(Error);
  expect(hogs.map(({ hasStarted }) => hasStarted())).toEqual([true, false, false]);
  expect(await run('double', 3)).toBe(6);
});

test('an abort takes a task out of the queue, or ends its thread', async () => {
  const { run, hang } = poolOf(1);
  const [first, second] = [new AbortController(), new AbortController()];
  const [running, waiting] = [hang({ signal: first.signal }), hang({ signal: second.signal })];
  const next = run('double', 2);
  await running.started;
  second.abort('second');
  expect(await waiting.failure).toBe('second');
  first.abort('first');
  expect([await running.failure, await next, waiting.hasStarted()]).toEqual(['first', 4, false]);
  await expect(run('double', 1, { signal: first.signal })).rejects.toBe('first');
});
