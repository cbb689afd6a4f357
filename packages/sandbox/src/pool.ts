import type { ChildProcess } from 'node:child_process';
import { FairQueue } from '@bridle/threads';
import { busy, cancelled, unavailable } from './failures.ts';
import { sandboxLimits } from './limits.ts';
import type { PythonCall } from './sandbox.ts';
import { WorkerProcess } from './worker-process.ts';

interface Waiter {
  owner: string;
  waitForCapacity: PythonCall['waitForCapacity'];
  signal: AbortSignal;
  start(worker: WorkerProcess): void;
  fail(error: Error): void;
}

export interface PoolOptions {
  size: number;
  idleSeconds: number;
  spawn(): ChildProcess;
}

/** Lends clean workers. It starts one at a time while calls wait, and ends those that stay idle. */
export class Pool {
  readonly #options: PoolOptions;
  readonly #queue: FairQueue<Waiter>;
  readonly #workers = new Set<WorkerProcess>();
  /** Each with the timer that ends it. The latest is lent first, so that a surplus grows old. */
  readonly #idle = new Map<WorkerProcess, NodeJS.Timeout>();
  readonly #dismissed = new WeakSet<WorkerProcess>();
  #starting: WorkerProcess | undefined;
  #isClosed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#queue = new FairQueue(options.size);
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Does the work with a worker, when it is the owner's turn. The signal ends only the wait. */
  use<Result>(
    owner: string,
    signal: AbortSignal,
    work: (worker: WorkerProcess) => Promise<Result>,
    waitForCapacity?: Waiter['waitForCapacity'],
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw unavailable('the server is stopping');
      if (signal.aborted) throw cancelled(signal, 'unsent');
      const onAbort = (): void => waiter.fail(cancelled(signal, 'unsent'));
      const waiter: Waiter = {
        owner,
        waitForCapacity,
        signal,
        start: (worker) => {
          signal.removeEventListener('abort', onAbort);
          const done = work(worker).finally(() => {
            this.#queue.finish(waiter);
            this.#dispatch();
          });
          resolve(done);
        },
        fail: (error) => {
          signal.removeEventListener('abort', onAbort);
          this.#queue.remove(waiter);
          reject(error);
        },
      };
      this.#enqueue(waiter);
      signal.addEventListener('abort', onAbort);
      this.#dispatch();
    });
  }

  /** Fails every call, and waits until no worker is left. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#failWaiting('the server is stopping');
    for (const worker of this.#workers) worker.kill('the server is stopping');
    await Promise.all([...this.#workers].map((worker) => worker.ended));
  }

  /** Throws when too many wait already. */
  #enqueue(waiter: Waiter): void {
    const { waitingCalls, waitingCallsPerOwner } = sandboxLimits;
    if (this.#queue.countWaiting(waiter.owner) >= waitingCallsPerOwner)
      throw busy(`${waitingCallsPerOwner} of your Python calls are waiting already, which is the limit.`);
    if (this.#queue.countWaiting() >= waitingCalls)
      throw busy(`${waitingCalls} Python calls are waiting already, which is the limit.`);
    this.#queue.add(waiter);
  }

  #dispatch(): void {
    for (let waiter = this.#queue.next(); waiter; waiter = this.#queue.next()) {
      const worker = [...this.#idle.keys()].at(-1);
      if (!worker) {
        // One that is cleaning up is back far sooner than another could start. Two take turns without a wait.
        const isOneCleaningUp = this.#workers.size > this.#queue.held;
        if (!isOneCleaningUp || this.#workers.size < 2) this.#grow();
        return;
      }
      if (this.#standsAside(waiter)) continue;
      this.#leaveIdle(worker);
      this.#queue.admit(waiter);
      waiter.start(worker);
    }
  }

  /** A call that has no room for its result holds no worker meanwhile, since the run that it waits for may need one. */
  #standsAside(waiter: Waiter): boolean {
    const wait = waiter.waitForCapacity?.();
    if (!wait) return false;
    this.#queue.remove(waiter);
    const rejoin = (): void => {
      if (this.#isClosed) throw unavailable('the server is stopping');
      if (!waiter.signal.aborted) this.#enqueue(waiter);
      this.#dispatch();
    };
    wait.then(rejoin).catch(waiter.fail);
    return true;
  }

  #grow(): void {
    if (this.#isClosed || this.#starting || this.#workers.size >= this.#options.size) return;
    try {
      const worker: WorkerProcess = new WorkerProcess(this.#options.spawn(), () => this.#onReady(worker));
      this.#starting = worker;
      this.#workers.add(worker);
      void worker.ended.then((reason) => this.#onEnd(worker, reason));
    } catch (error) {
      this.#onFailedStart(String(error));
    }
  }

  #onReady(worker: WorkerProcess): void {
    if (this.#starting === worker) this.#starting = undefined;
    const dismiss = (): void => {
      this.#leaveIdle(worker);
      this.#dismissed.add(worker);
      worker.kill();
    };
    this.#idle.set(worker, setTimeout(dismiss, this.#options.idleSeconds * 1000));
    this.#dispatch();
  }

  #onEnd(worker: WorkerProcess, reason: string): void {
    this.#workers.delete(worker);
    this.#leaveIdle(worker);
    if (this.#starting === worker) {
      this.#starting = undefined;
      this.#onFailedStart(reason);
      return;
    }
    // A spare, so that the next call need not wait for a start.
    if (!this.#dismissed.has(worker) && this.#idle.size === 0) this.#grow();
    this.#dispatch();
  }

  #onFailedStart(reason: string): void {
    // While other workers live, the waiting calls get their turn with those.
    if (this.#workers.size === 0) this.#failWaiting(`its process did not start (${reason})`);
  }

  #failWaiting(reason: string): void {
    for (const waiter of this.#queue.waiting()) waiter.fail(unavailable(reason));
  }

  #leaveIdle(worker: WorkerProcess): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
  }
}
