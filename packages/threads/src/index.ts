import { availableParallelism } from 'node:os';
import { type RunOptions, type TaskOptions, ThreadPool } from './thread-pool.ts';

export { FairQueue } from './fair-queue.ts';
export type { TaskOptions };

const THREADS_PER_WORKSPACE = Math.min(4, availableParallelism());
const IDLE_MILLISECONDS = 60_000;

const pools: ThreadPool[] = [];

/** A pool whose last thread is kept for a workspace that has none. */
export function openPool(threadsPerWorkspace: number): ThreadPool {
  const pool = new ThreadPool(threadsPerWorkspace + 1, IDLE_MILLISECONDS);
  pools.push(pool);
  return pool;
}

/** For all work but users' code, which may never end. */
const sharedPool = openPool(THREADS_PER_WORKSPACE);

type Tasks = Record<string, (input: never) => unknown>;

type RunTask<Exports extends Tasks> = <Name extends keyof Exports & string>(
  name: Name,
  input: Parameters<Exports[Name]>[0],
  options: RunOptions,
) => Promise<Awaited<ReturnType<Exports[Name]>>>;

/**
 * Gives the way to call a worker file's exports in the pool. Their input and result are copied on the main thread, which
 * is quick for text and bytes, and for a large tree of objects costs more than parsing it.
 */
export function inThreads<Exports extends Tasks>(worker: URL, pool: ThreadPool = sharedPool): RunTask<Exports> {
  return (name, input, options) => pool.run(worker, name, input, options);
}

/** For a task to return: the bytes, which must own their buffer, move to the main thread instead of being copied. */
export async function moved(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const { move } = await import('piscina');
  return move(bytes) as unknown as Uint8Array<ArrayBuffer>;
}

export async function closeThreads(): Promise<void> {
  await Promise.all(pools.map((pool) => pool.close()));
}
