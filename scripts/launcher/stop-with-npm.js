import { readFileSync } from 'node:fs';

const pollMs = 200;

/**
 * Stops this process when the npm that started it is gone. npm runs a script through `sh -c`, and Debian's shell stays
 * in between without passing signals on, so ending npm would otherwise leave the server running.
 * @returns {void}
 */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const parentIsShell = readProcessFile(parent, 'cmdline').split('\0')[1] === '-c';
  /** @type {() => string} */
  const ancestry = () => `${process.ppid} ${parentIsShell && /^PPid:.*$/m.exec(readProcessFile(parent, 'status'))}`;
  const atStart = ancestry();
  const timer = setInterval(() => {
    if (ancestry() === atStart) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, pollMs).unref();
}

/**
 * Empty where there is no /proc, or no such process.
 * @param {number} pid
 * @param {string} name
 * @returns {string}
 */
function readProcessFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}
