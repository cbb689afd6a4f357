import { outOfMemory, TIMEOUT } from './failures.ts';
import type { Batch, Call, Reply, Script } from './script.ts';
import { inQuickThread } from './threads.ts';

const QUICK_MILLISECONDS = 20;
const QUICK_BYTES = 16 * 1024 * 1024;
const BATCH_CALLS = 64;
/** A thread that makes no progress for between one and two of these is stuck in a built-in. */
const CHECK_MILLISECONDS = 200;

interface Waiter {
  call: Call;
  resolve(reply: Reply | undefined): void;
}

/** One script's calls in one workspace. Those that come while a batch is under way make up the next. */
export class QuickCalls {
  readonly #script: Script;
  readonly #owner: string;
  readonly #queue: Waiter[] = [];
  readonly #progress = new Int32Array(new SharedArrayBuffer(4));
  #stop = new AbortController();
  /** Guarding costs more than most calls, so it begins only once this script has cost a thread. */
  #isGuarded = false;

  constructor(script: Script, owner: string) {
    this.#script = script;
    this.#owner = owner;
  }

  /** Gives nothing if the call needs more time or memory. */
  try(call: Call): Promise<Reply | undefined> {
    return new Promise((resolve) => {
      if (this.#queue.push({ call, resolve }) === 1) setImmediate(() => this.#drain());
    });
  }

  async #drain(): Promise<void> {
    const watchdog = this.#watch();
    while (this.#queue.length > 0) {
      const replies = await this.#send(this.#queue.slice(0, BATCH_CALLS).map(({ call }) => call));
      for (const [index, { resolve }] of this.#queue.splice(0, replies.length).entries()) {
        const reply = replies[index];
        const needsMore = reply && 'failure' in reply && [TIMEOUT, outOfMemory.code].includes(reply.failure.code);
        resolve(needsMore ? undefined : reply);
      }
    }
    clearInterval(watchdog);
  }

  #watch(): NodeJS.Timeout {
    let seen = 0;
    return setInterval(() => {
      const progress = Atomics.load(this.#progress, 0);
      if (progress % 2 !== 0 && progress === seen) this.#stop.abort();
      seen = progress;
    }, CHECK_MILLISECONDS);
  }

  /** The calls that it has no reply for stay in the queue. */
  async #send(calls: Call[]): Promise<(Reply | undefined)[]> {
    const [script, owner, isGuarded] = [this.#script, this.#owner, this.#isGuarded];
    const milliseconds = Math.min(QUICK_MILLISECONDS, script.seconds * 1000);
    const batch: Batch = {
      owner,
      script,
      calls,
      milliseconds,
      memoryBytes: QUICK_BYTES,
      isGuarded,
      progress: this.#progress,
    };
    try {
      return await inQuickThread('runBatch', batch, { owner, signal: this.#stop.signal });
    } catch {
      const wasStuck = this.#stop.signal.aborted;
      this.#stop = new AbortController();
      this.#isGuarded = true;
      Atomics.store(this.#progress, 0, 0);
      return wasStuck && !isGuarded ? [] : calls.map(() => undefined);
    }
  }
}
