import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { compileCache, eventually } from '@bridle/server/testing';
import { expect, onTestFinished } from 'vitest';

const main = join(import.meta.dirname, '../main.ts');

function watch(child) {
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { printed, ended: once(child, 'close').then(([code]) => ({ code, ...printed })) };
}

/** A folder for the length of one test. Values that are no text or bytes are saved as JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, value] of Object.entries(files))
    writeFileSync(
      join(folder, name),
      typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify(value),
    );
  return folder;
}

/** `bridle` with pipes for all its streams. */
export function startPiped(args, { env = {}, cwd = undefined, input = '' } = {}) {
  const child = spawn(process.execPath, [main, ...args], { env: { ...compileCache, ...env }, cwd });
  child.stdin.end(input);
  return { child, ...watch(child) };
}

export const piped = (args, options?) => startPiped(args, options).ended;
export const chatPiped = (env, args = [], input = '') => piped(['chat', ...args], { env, input });

/** `bridle chat` on a terminal. Resolves at its first prompt. */
export async function chatOnTerminal(variables) {
  const terminal = onTerminal('chat', variables);
  await terminal.see('> ');
  return terminal;
}

/** `bridle`, with the rest of a shell's line, on a pseudo-terminal, which util-linux's `script` provides. */
export function onTerminal(line, variables, cwd?) {
  const env = {
    ...compileCache,
    ...variables,
    PATH: process.env.PATH,
    TERM: 'xterm',
    SHELL: '/bin/sh',
    NODE: process.execPath,
    MAIN: main,
  };
  const child = spawn('script', ['-qefc', `exec "$NODE" "$MAIN" ${line}`, '/dev/null'], { env, cwd });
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
  return terminal;
}
