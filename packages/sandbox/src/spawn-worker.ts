import { type ChildProcess, spawn } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { sandboxLimits } from './limits.ts';

const wasmPageBytes = 65_536;

/** Node's flags for a worker. Never add `--allow-worker`: a thread can shed the permissions. */
export function workerFlags(image: string): string[] {
  return [
    '--permission',
    `--allow-fs-read=${image}`,
    '--disallow-code-generation-from-strings',
    '--disable-sigusr1',
    '--expose-gc',
    '--max-old-space-size=128',
    '--max-semi-space-size=1',
    `--wasm-max-mem-pages=${sandboxLimits.memoryBytes / wasmPageBytes}`,
    '--stack-size=4000',
  ];
}

/**
 * A busy worker cannot notice that the server has died, so a shell waits for the server's end of a pipe to close, and
 * then kills it. Windows ends a process's children by itself.
 */
function guard(worker: ChildProcess): void {
  const script = 'trap "" INT TERM HUP; read _; kill -9 "$0"';
  const shell = spawn('/bin/sh', ['-c', script, String(worker.pid)], { env: {}, stdio: ['pipe', 'ignore', 'ignore'] });
  shell.on('error', (error) => worker.emit('error', error));
  worker.on('exit', () => shell.kill('SIGKILL'));
}

/** Starts a worker process, with nothing of the server's environment. Frames pass on its descriptor 3. */
export function spawnWorker(image: string): ChildProcess {
  const worker = spawn(process.execPath, [...workerFlags(image), join(image, 'worker.mjs')], {
    cwd: image,
    // With these, glibc gives back what compiling WebAssembly used: about 50 MB.
    env: { TZ: 'UTC', MALLOC_MMAP_THRESHOLD_: '131072', MALLOC_ARENA_MAX: '1' },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  if (worker.pid === undefined) return worker;
  if (process.platform !== 'win32') guard(worker);
  setPriority(worker.pid, Math.min(getPriority() + 10, constants.priority.PRIORITY_LOW));
  return worker;
}
