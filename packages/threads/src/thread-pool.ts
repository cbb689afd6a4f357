import type { Piscina } from 'piscina';
import { FairQueue } from './fair-queue.ts';

const HEAP_MEGABYTES = 1024;

export interface TaskOptions {
  /** The workspace whose data it is. */
  owner: string;
  /** An abort takes the task out of the queue, or ends its thread. */
  signal?: AbortSignal;
}

/** What the code that owns a worker file may add to its caller's options. */
export interface RunOptions extends TaskOptions {
  /** Buffers of the input that move to the thread instead of being copied. They are empty afterwards. */
  transfer?: ArrayBuffer[];
  /** Ends the task with a `TimeoutError` after this long on its thread. Time in the queue does not count. */
  milliseconds?: number;
}

interface Waiter {
  owner: string;
  start(): void;
  fail(reason: unknown): void;
}

/** Threads that run the exports of worker files, and are fair between owners. They start on use, and end when idle. */
export class ThreadPool {
  readonly #options: { maxThreads: number; idleTimeout: number };
  readonly #queue: FairQueue<Waiter>;
  #piscina: Promise<Piscina> | undefined;

  constructor(maxThreads: number, idleMilliseconds: number) {
    this.#options = { maxThreads, idleTimeout: idleMilliseconds };
    this.#queue = new FairQueue(maxThreads);
  }

  async run<Result>(worker: URL, name: string, input: unknown, options: RunOptions): Promise<Result> {
    options.signal?.throwIfAborted();
    const waiter = await this.#waitForThread(options.owner, options.signal);
    const deadline = new AbortController();
    const expire = (): void => deadline.abort(new DOMException('The task took too long', 'TimeoutError'));
    const timer = options.milliseconds ? setTimeout(expire, options.milliseconds) : undefined;
    const signal = timer ? AbortSignal.any([deadline.signal, options.signal ?? deadline.signal]) : options.signal;
    try {
      this.#piscina ??= this.#open();
      // Piscina's type for the list is that of another overload of `postMessage`.
      return await (await this.#piscina).run(input, {
        filename: worker.href,
        name,
        signal,
        transferList: options.transfer as never,
      });
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      clearTimeout(timer);
      this.#queue.finish(waiter);
      this.#startWaiting();
    }
  }

  /** Fails every task. A later one starts new threads. */
  async close(): Promise<void> {
    for (const waiter of this.#queue.waiting()) waiter.fail(new Error('The server is stopping'));
    const closing = this.#piscina;
    this.#piscina = undefined;
    await (await closing)?.destroy();
  }

  #waitForThread(owner: string, signal: AbortSignal | undefined): Promise<Waiter> {
    const { promise, resolve, reject } = Promise.withResolvers<Waiter>();
    const waiter: Waiter = {
      owner,
      start: () => resolve(waiter),
      fail: (reason) => {
        this.#queue.remove(waiter);
        reject(reason);
      },
    };
    const onAbort = (): void => waiter.fail(signal?.reason);
    signal?.addEventListener('abort', onAbort);
    this.#queue.add(waiter);
    this.#startWaiting();
    return promise.finally(() => signal?.removeEventListener('abort', onAbort));
  }

  #startWaiting(): void {
    for (let waiter = this.#queue.next(); waiter; waiter = this.#queue.next()) {
      this.#queue.admit(waiter);
      waiter.start();
    }
  }

  async #open(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_MEGABYTES };
    return new Piscina({ ...this.#options, minThreads: 0, resourceLimits, recordTiming: false });
  }
}
