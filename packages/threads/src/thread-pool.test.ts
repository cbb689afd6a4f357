import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { ThreadPool } from './index.ts';

function poolOf(source) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
  writeFileSync(join(folder, 'worker.mjs'), source);
  const pool = new ThreadPool(pathToFileURL(join(folder, 'worker.mjs')), 1, 60_000);
  onTestFinished(() => pool.close().then(() => rmSync(folder, { recursive: true })));
  return pool;
}

test('a worker that cannot be loaded fails its task', async () => {
  await expect(poolOf("import '@bridle/tools';").run('double', 1)).rejects.toThrow('missing.mjs');
});

test('a task that waits is run after the thread before it is lost', async () => {
  const pool = poolOf('export const double = (n) => 2 * n; export const exit = () => process.exit(1);');
  expect(await pool.run('double', 1)).toBe(2);
  const [lost, next] = await Promise.allSettled([pool.run('exit', null), pool.run('double', 2)]);
  expect([lost.status, next.value]).toEqual(['rejected', 4]);
});
