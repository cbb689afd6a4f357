import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { stopChildren, supervise } from './programs.js';

export const canReplaceItself = Boolean(process.execve) && process.platform !== 'win32' && !process.channel;

/**
 * Runs this same command line under another Node, and ends as that does.
 * @param {string} node
 * @param {string[]} [flags]
 * @returns {Promise<never>}
 */
export async function handOver(node, flags = []) {
  const args = [...flags, ...process.execArgv, ...process.argv.slice(1)];
  if (canReplaceItself) process.execve?.(node, [node, ...args], process.env);
  const child = spawn(node, args, {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, BRIDLE_HANDED_OVER: '1' },
  });
  const { code, signal } = await supervise(child);
  if (!signal) process.exit(code);
  process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

/**
 * In a process that was handed over to: dies when the launcher does. The launcher passes on the signals that it can
 * catch and then waits, so its channel closes only when it was killed outright.
 * @returns {void}
 */
export function dieWithLauncher() {
  if (!process.env.BRIDLE_HANDED_OVER) return;
  delete process.env.BRIDLE_HANDED_OVER;
  /** @type {() => void} */
  const die = () => {
    stopChildren();
    process.kill(process.pid, 'SIGKILL');
  };
  if (!process.connected) die();
  process.once('disconnect', die);
  process.channel?.unref();
}
