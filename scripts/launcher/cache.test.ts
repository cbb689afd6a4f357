import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { cachedProgram } from './cache.js';

let cache: string;
const install = vi.fn(async (folder) => {
  await sleep(5);
  writeFileSync(join(folder, 'tool'), '');
  return join(folder, 'tool');
});

beforeEach(() => {
  cache = mkdtempSync(join(tmpdir(), 'bridle-cache-'));
  vi.stubEnv('BRIDLE_CACHE', cache);
  install.mockClear();
});
afterEach(() => rmSync(cache, { recursive: true }));

test('concurrent and later callers share one install', async () => {
  const paths = await Promise.all([1, 2, 3].map(() => cachedProgram('tool', install)));
  expect(new Set([...paths, await cachedProgram('tool', install)]).size).toBe(1);
  expect(install).toHaveBeenCalledOnce();
});

test('a program that was deleted is installed again', async () => {
  rmSync(await cachedProgram('tool', install));
  expect(existsSync(await cachedProgram('tool', install))).toBe(true);
});

test('an install that was killed neither holds the lock nor is used', async () => {
  const script = `
    import { writeFileSync, writeSync } from 'node:fs';
    import { cachedProgram } from '${new URL('./cache.js', import.meta.url)}';
    await cachedProgram('tool', (folder) => {
      writeFileSync(folder + '/tool', 'half');
      writeSync(1, folder);
      process.kill(process.pid, 'SIGKILL');
    });`;
  const killed = spawnSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8' });
  expect(existsSync(join(killed.stdout, 'tool'))).toBe(true);

  expect(existsSync(await cachedProgram('tool', install))).toBe(true);
  expect(install).toHaveBeenCalledOnce();
  expect(existsSync(killed.stdout)).toBe(false);
});
