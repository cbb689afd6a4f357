import type { Piscina } from 'piscina';

const HEAP_MEGABYTES = 1024;

/** Threads that run the exports of one worker file. They start on first use, and end when idle. */
export class ThreadPool {
  readonly #filename: string;
  readonly #options: { maxThreads: number; idleTimeout: number };
  #pool: Promise<Piscina> | undefined;

  constructor(worker: URL, maxThreads: number, idleMilliseconds: number) {
    this.#filename = worker.href;
    this.#options = { maxThreads, idleTimeout: idleMilliseconds };
  }

  /** Calls an export. An abort ends its thread. */
  async run<Result>(name: string, task: unknown, signal?: AbortSignal): Promise<Result> {
    this.#pool ??= this.#open();
    const pool = await this.#pool;
    // Named for each task: a file that the pool itself loads would fail no task when it cannot be loaded.
    const filename = this.#filename;
    try {
      return await pool.run(task, { filename, name, signal });
    } catch (error) {
      // Piscina replaces a lost thread only when a task arrives, so those that wait need one, though it names no export.
      if (pool.queueSize > 0) pool.run(null, { filename, name: '' }).catch(() => undefined);
      throw error;
    }
  }

  async close(): Promise<void> {
    const closing = this.#pool;
    this.#pool = undefined;
    await (await closing)?.destroy();
  }

  async #open(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_MEGABYTES };
    return new Piscina({ ...this.#options, minThreads: 0, resourceLimits, recordTiming: false });
  }
}
