import { mkdirSync, mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { runChangedSteps } from './steps.js';

let checkout: string;
const run = vi.fn(() => sleep(5));
const setUp = (more = {}) => runChangedSteps(checkout, [{ inputs: ['src'], stamp: 'stamp', run, ...more }]);

function write(path, text) {
  mkdirSync(dirname(join(checkout, path)), { recursive: true });
  writeFileSync(join(checkout, path), text);
}

beforeEach(async () => {
  checkout = mkdtempSync(join(tmpdir(), 'bridle-steps-'));
  write('src/a.ts', 'one');
  await setUp();
  run.mockClear();
});
afterEach(() => rmSync(checkout, { recursive: true }));

test.each([
  ['an edit of the same length', 1, () => write('src/a.ts', 'two')],
  ['a new file', 1, () => write('src/deep/b.ts', '')],
  ['a rename', 1, () => renameSync(join(checkout, 'src/a.ts'), join(checkout, 'src/b.ts'))],
  ['a removal', 1, () => rmSync(join(checkout, 'src/a.ts'))],
  ['a new time alone', 0, () => utimesSync(join(checkout, 'src/a.ts'), 1, 1)],
  ['a test', 0, () => write('src/a.test.ts', '')],
  ['an installed package', 0, () => write('src/node_modules/b/index.js', '')],
])('after %s, a step runs %i times', async (_change, times, change) => {
  change();
  await setUp();
  await setUp();
  expect(run).toHaveBeenCalledTimes(times);
});

test('damaged results are made again', async () => {
  await setUp({ isDamaged: () => true });
  expect(run).toHaveBeenCalledOnce();
});

test('a failed step runs again, even when its inputs go back to what last worked', async () => {
  write('src/a.ts', 'broken');
  await expect(setUp({ run: () => Promise.reject(new Error('failed')) })).rejects.toThrow('failed');
  write('src/a.ts', 'one');
  await setUp();
  expect(run).toHaveBeenCalledOnce();
});

test('an edit made while a step runs is picked up next time', async () => {
  write('src/a.ts', 'two');
  await setUp({ run: async () => write('src/a.ts', 'three') });
  await setUp();
  expect(run).toHaveBeenCalledOnce();
});

test('concurrent set-ups do the work once', async () => {
  write('src/a.ts', 'two');
  await Promise.all([setUp(), setUp(), setUp()]);
  expect(run).toHaveBeenCalledOnce();
});
