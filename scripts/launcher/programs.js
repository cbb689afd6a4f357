import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { LaunchError } from './messages.js';
import { root } from './paths.js';

/** @import { ChildProcess, SpawnOptions } from 'node:child_process' */

/** @type {NodeJS.Signals[]} */
const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** @type {Set<ChildProcess>} */
const running = new Set();

/**
 * Finds a program on PATH.
 * @param {string} name
 * @returns {string | undefined}
 */
export function findProgram(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, executableName(name)))
    .find(isFile);
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    // PATH may name folders that are missing or closed to this user.
    return false;
  }
}

/**
 * A program's file name on this platform.
 * @param {string} name
 * @returns {string}
 */
export function executableName(name) {
  return process.platform === 'win32' ? `${name}.exe` : name;
}

/**
 * Waits for a child, and passes on to it the signals that ask this process to stop.
 * @param {ChildProcess} child
 * @returns {Promise<{ code: number | null, signal: NodeJS.Signals | null, received: NodeJS.Signals | null }>}
 */
export async function supervise(child) {
  /** @type {NodeJS.Signals | null} */
  let received = null;
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => {
    received = signal;
    child.kill(signal);
  };
  running.add(child);
  for (const signal of stopSignals) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, 'exit');
    return { code, signal, received };
  } finally {
    running.delete(child);
    for (const signal of stopSignals) process.off(signal, forward);
  }
}

/**
 * Asks every supervised child to stop.
 * @returns {void}
 */
export function stopChildren() {
  for (const child of running) child.kill();
}

/**
 * Runs a program to its end in the checkout, with its output on stderr. Throws unless it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions & { label?: string }} [options] The label is what messages call the command.
 * @returns {Promise<void>}
 */
export async function run(program, args, { label, ...options } = {}) {
  const command = label ?? [basename(program), ...args].join(' ');
  const child = spawn(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  const { code, signal, received } = await supervise(child).catch((error) => {
    throw new LaunchError(`Could not start \`${command}\`: ${error.message}`);
  });
  if (received) process.kill(process.pid, received);
  if (code !== 0) throw new LaunchError(`\`${command}\` failed (${signal ?? `exit code ${code}`}).`);
}
