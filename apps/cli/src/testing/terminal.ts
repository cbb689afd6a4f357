import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { eventually } from '@bridle/server/testing';
import { expect, onTestFinished } from 'vitest';

const main = join(import.meta.dirname, '../main.ts');

function watch(child) {
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { printed, ended: once(child, 'close').then(([code]) => ({ code, ...printed })) };
}

/** `bridle chat` with pipes for all its streams. */
export function chatPiped(env, args = [], input = '') {
  const child = spawn(process.execPath, [main, 'chat', ...args], { env });
  child.stdin.end(input);
  return watch(child).ended;
}

/** `bridle chat` on a pseudo-terminal, which util-linux's `script` provides. Resolves at its first prompt. */
export async function chatOnTerminal(variables) {
  const env = {
    ...variables,
    PATH: process.env.PATH,
    TERM: 'xterm',
    SHELL: '/bin/sh',
    NODE: process.execPath,
    MAIN: main,
  };
  const child = spawn('script', ['-qefc', 'exec "$NODE" "$MAIN" chat', '/dev/null'], { env });
  const { printed, ended } = watch(child);
  let seen = 0;
  const terminal = {
    ended,
    hangUp: () => child.kill('SIGKILL'),
    raw: () => printed.stdout,
    text: () => stripVTControlCharacters(printed.stdout).replaceAll('\r', ''),
    type: (keys) => child.stdin.write(keys),
    /** Waits for each text in turn, after all that was waited for before. */
    async see(...texts) {
      for (const text of texts) {
        await eventually(() => expect(terminal.text().slice(seen)).toContain(text));
        seen = terminal.text().indexOf(text, seen) + text.length;
      }
    },
  };
  await terminal.see('> ');
  return terminal;
}
