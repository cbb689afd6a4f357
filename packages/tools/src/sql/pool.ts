import { addAbortListener } from 'node:events';
import { limits, toBridleError } from '@bridle/flow';
import type { Link } from './link.ts';

/** After this, a session is not used again, so that a change of the server's address or roles is noticed. */
const LONGEST_LIFE_MILLISECONDS = 5 * 60_000;
const RESET_MILLISECONDS = 5000;

/** The sessions of one connection. Calls past its size wait in the order that they came. */
export class Pool {
  readonly #open: (signal: AbortSignal) => Promise<Link>;
  readonly #onEmpty: () => void;
  readonly #idle = new Map<Link, NodeJS.Timeout>();
  /** Each is handed a link, or the place of one that has gone. */
  readonly #waiting = new Set<(link: Link | undefined) => void>();
  #size = 0;
  #isClosed = false;

  constructor(open: (signal: AbortSignal) => Promise<Link>, onEmpty: () => void) {
    this.#open = open;
    this.#onEmpty = onEmpty;
  }

  /** What it gives must be released. */
  async acquire(signal: AbortSignal): Promise<{ link: Link; isReused: boolean }> {
    const link = await this.#take(signal);
    if (link) return { link, isReused: true };
    try {
      return { link: await this.#open(signal), isReused: false };
    } catch (error) {
      this.#vacate();
      throw error;
    }
  }

  /** Resets a link for the next call, or else closes it. It never fails. */
  async release(link: Link): Promise<void> {
    const isKept = link.isUsable && Date.now() - link.openedAt < LONGEST_LIFE_MILLISECONDS;
    const timer = setTimeout(() => link.destroy(), RESET_MILLISECONDS).unref();
    // Also of one that is closed, since a pooler such as PgBouncer keeps the server's session.
    const isReset = await link.session.reset().then(
      () => true,
      () => false,
    );
    clearTimeout(timer);
    if (!isKept || !isReset || this.#isClosed) this.#retire(link);
    else if (!this.#handOver(link))
      this.#idle.set(link, setTimeout(() => this.#retire(link), limits.sqlIdleSeconds * 1000).unref());
  }

  /** Calls that are under way go on. */
  close(): void {
    this.#isClosed = true;
    for (const link of this.#idle.keys()) this.#retire(link);
  }

  async #take(signal: AbortSignal): Promise<Link | undefined> {
    // The one that was used last, so that the others time out.
    const link = [...this.#idle.keys()].at(-1);
    if (link) {
      this.#wake(link);
      return link;
    }
    if (this.#size < limits.sqlSessions) {
      this.#size++;
      return undefined;
    }
    const { promise, resolve, reject } = Promise.withResolvers<Link | undefined>();
    this.#waiting.add(resolve);
    using _listener = addAbortListener(signal, () => {
      this.#waiting.delete(resolve);
      reject(toBridleError(signal.reason).with({ delivery: 'unsent' }));
    });
    return await promise;
  }

  #wake(link: Link): void {
    clearTimeout(this.#idle.get(link));
    this.#idle.delete(link);
  }

  #handOver(link: Link | undefined): boolean {
    const [next] = this.#waiting;
    next?.(link);
    return next !== undefined && this.#waiting.delete(next);
  }

  #retire(link: Link): void {
    this.#wake(link);
    link.close();
    this.#vacate();
  }

  #vacate(): void {
    if (!this.#handOver(undefined) && --this.#size === 0) this.#onEmpty();
  }
}
