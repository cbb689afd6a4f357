import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const patienceMs = 30_000;
const stopWithStdin = new URL('../../scripts/tasks/stop-with-stdin.js', import.meta.url);

/** A server in a Node process of its own. */
export interface ServerProcess {
  pid: number;
  /** All that it has printed so far, on stdout and stderr. */
  output(): string;
  /** Waits until it prints a match, and gives the first group, or else the whole match. */
  waitFor(pattern: RegExp): Promise<string>;
  /** Sends the signal, and waits for the process to end. Throws if it had to be killed instead. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts Node with these arguments. The process ends with this one at the latest. */
export function startServerProcess(args: string[], env: NodeJS.ProcessEnv = process.env): ServerProcess {
  const child = spawn(process.execPath, [`--import=${stopWithStdin}`, ...args], { env });
  let isRunning = true;
  const closed = once(child, 'close').finally(() => (isRunning = false));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));

  return {
    pid: child.pid ?? 0,
    output: () => output,
    async waitFor(pattern) {
      const deadline = Date.now() + patienceMs;
      for (;;) {
        const match = pattern.exec(output);
        if (match) return match[1] ?? match[0];
        if (!isRunning || Date.now() > deadline) {
          child.kill('SIGKILL');
          throw new Error(`The server never printed ${pattern}. It printed:\n${output}`);
        }
        await sleep(5);
      }
    },
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await Promise.race([closed, sleep(patienceMs, undefined, { ref: false })]);
      if (!isRunning) return;
      child.kill('SIGKILL');
      throw new Error(`The server did not stop on ${signal}. It printed:\n${output}`);
    },
  };
}
