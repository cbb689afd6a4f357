import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';

/** A process that opens its log as a server does. */
function processThat(work) {
  const opening = `import { openProcessLog } from '${new URL('./log.ts', import.meta.url)}'; const log = openProcessLog();`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', opening + work]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, exited: once(child, 'exit').then(([code]) => code) };
}

const linesOf = async (stream) =>
  (await text(stream))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const flood = `
  for (let count = 0; count < 50_000; count++) log.logger.warn({ count }, 'run failed');
  setImmediate(() => console.log(String(process.stderr.writableLength)));`;

test('while nobody reads stderr the process goes on, holds a mebibyte, and later says what it dropped', async () => {
  const { child } = processThat(flood);
  expect(Number(String(await once(child.stdout, 'data')))).toBeLessThan(1.01 * 2 ** 20);
  const lines = await linesOf(child.stderr);
  expect(lines.at(-1)).toMatchObject({ msg: 'log lines dropped', lines: 50_000 - (lines.length - 1) });
});

test('a closed stderr stops nothing', async () => {
  const { child, exited } = processThat(flood);
  child.stderr.destroy();
  expect([await text(child.stdout), await exited]).toEqual(['0\n', 0]);
});

test('an unhandled rejection is logged and survived; an uncaught exception is logged and ends the process', async () => {
  const { child, exited } = processThat(
    `Promise.reject(new RangeError('private')); setTimeout(() => JSON.parse('private'), 1)`,
  );
  const lines = await linesOf(child.stderr);
  expect(lines).toMatchObject([
    { level: 'error', msg: 'unhandled rejection', error: { type: 'RangeError' } },
    { level: 'fatal', msg: 'uncaught exception', error: { type: 'SyntaxError' } },
  ]);
  expect([JSON.stringify(lines).includes('private'), await exited]).toEqual([false, 1]);
});
