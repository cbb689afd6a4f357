import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const sources = join(import.meta.dirname, '../../../cli/src/main.ts');

/** For the environment of a `bridle` that starts from its sources. It halves the time of a start. */
export const compileCache = { NODE_COMPILE_CACHE: join(tmpdir(), `bridle-compile-cache-${process.getuid?.()}`) };

/** What each process of one installation is started with. */
export function variablesFor({ folder, databaseUrl }, more = {}) {
  return {
    BRIDLE_DATA: folder,
    BRIDLE_ALLOW_HOSTS: '127.0.0.1',
    ...compileCache,
    ...(databaseUrl && { BRIDLE_DATABASE_URL: databaseUrl }),
    ...more,
  };
}

/** `bridle ARGS` as a child process. `ready` resolves with its greeting, and rejects if it exits first. */
export function spawnBridle(args, env, entry = sources) {
  const child = spawn(process.execPath, [entry, ...args], { env });
  const greeted = once(createInterface(child.stdout), 'line');
  const exited = once(child, 'close').then(([code, signal]) => code ?? signal);
  const running = {
    child,
    exited,
    url: undefined,
    log: '',
    ready: Promise.race([greeted, exited]).then((first) => {
      if (!Array.isArray(first)) throw new Error(`bridle ${args.join(' ')} exited with ${first}: ${running.log}`);
      running.url = /http:\S+/.exec(first[0])?.[0];
      return first[0];
    }),
    /** Gives the exit code, or the signal that ended it. */
    stop(signal = 'SIGKILL') {
      child.kill(signal);
      return exited;
    },
  };
  running.ready.catch(() => {});
  child.stderr.on('data', (text) => {
    running.log += text;
  });
  return running;
}

export const SERVE = ['serve', '--port', '0'];
export const WORKER = ['worker'];
