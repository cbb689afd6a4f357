import type { ServerLimits } from '@bridle/flow';
import { mostFor } from './capacity.ts';

/** A run or a reply of up to this size never waits, and a run of that size holds up no other. */
export const SMALL_CHARACTERS = 64 * 1024;

/** Runs wait at this part of `runData`, so that waiting sets in well before new calls are refused. */
const WAITING_PART = 0.5;
/** What waits counts for no more than this part of a bound. So runs that hold it all between them still go on. */
const STALLED_PART = 0.75;

/** A run, as far as its capacity goes. */
export interface Occupant {
  readonly header: { id: string; owner: string };
  readonly characters: number;
}

/** Capacity for the replies of one step. */
export interface Claim {
  readonly run: Occupant;
  /** What it has been given. */
  bytes: number;
  /** What it waits for. That may grow while it does. */
  wanted: number;
  onGranted?: () => void;
}

class Tally {
  held = 0;
  /** The part of that which waits for more, and so will not be given back first. */
  stalled = 0;

  isBelow(most: number): boolean {
    return this.held - this.stalled + Math.min(this.stalled, most * STALLED_PART) < most;
  }
}

class Account extends Tally {
  /** By run, its claims that wait. */
  readonly waiting = new Map<Occupant, Set<Claim>>();

  get oldestWaiting(): Claim {
    let oldest: Occupant | undefined;
    for (const run of this.waiting.keys()) if (!oldest || run.header.id < oldest.header.id) oldest = run;
    return this.waiting
      .get(oldest as Occupant)
      ?.values()
      .next().value as Claim;
  }
}

/**
 * Bounds the data of the runs under way, by making them wait for more. Accounts are served in rotation, and within one
 * the oldest run goes first, so that some run always gets to its end and gives its capacity back.
 */
export class DataCapacity {
  readonly #most: number;
  readonly #mostPerAccount: number;
  readonly #server = new Tally();
  readonly #accounts = new Map<string, Account>();
  /** Those with a claim that waits, in the order in which they will be served. */
  readonly #queue = new Set<Account>();
  /** The size at which each large run is counted. */
  readonly #counted = new Map<Occupant, number>();
  #isOpen = false;

  constructor(limits: Pick<ServerLimits, 'runData' | 'runDataPerAccount'>) {
    this.#most = limits.runData * WAITING_PART;
    this.#mostPerAccount = limits.runDataPerAccount * WAITING_PART;
  }

  /** Counts a run at its present size, whether or not there is capacity. */
  count(run: Occupant): void {
    if (run.characters > SMALL_CHARACTERS) this.#countAt(run, run.characters);
  }

  /** For a run that leaves memory, once its claims are released. */
  remove(run: Occupant): void {
    if (!this.#counted.has(run)) return;
    this.#countAt(run, 0);
    this.#counted.delete(run);
    this.#serve();
  }

  /** Gives a claim what it wants, and says so; or else queues it, and calls its `onGranted` later. */
  request(claim: Claim): boolean {
    const account = this.#accountOf(claim.run);
    if (account.waiting.size === 0 && this.#hasCapacity(account)) {
      this.grant(claim);
      return true;
    }
    const claims = account.waiting.getOrInsertComputed(claim.run, () => new Set());
    this.#add(account, 0, claim.bytes + (claims.size === 0 ? (this.#counted.get(claim.run) ?? 0) : 0));
    claims.add(claim);
    this.#queue.add(account);
    this.#serve();
    return !claims.has(claim);
  }

  /** Gives a claim what it wants, whether or not there is capacity. */
  grant(claim: Claim): void {
    const account = this.#accountOf(claim.run);
    const hasWaited = this.#dequeue(account, claim);
    this.#add(account, claim.wanted, 0);
    claim.bytes += claim.wanted;
    claim.wanted = 0;
    if (hasWaited) claim.onGranted?.();
  }

  release(claim: Claim): void {
    const account = this.#accountOf(claim.run);
    this.#dequeue(account, claim);
    this.#add(account, -claim.bytes, 0);
    claim.bytes = claim.wanted = 0;
    this.#serve();
  }

  /** Lets nothing wait any more. For a server that stops: a write's outcome is unknown until its reply is taken in. */
  open(): void {
    this.#isOpen = true;
    this.#serve();
  }

  #accountOf({ header }: Occupant): Account {
    return this.#accounts.getOrInsertComputed(header.owner, () => new Account());
  }

  #hasCapacity(account: Account): boolean {
    if (this.#isOpen) return true;
    return account.isBelow(this.#mostPerAccount) && this.#server.isBelow(mostFor(account.held, this.#most));
  }

  #add(account: Account, held: number, stalled: number): void {
    this.#addToServer(account, -1);
    account.held += held;
    account.stalled += stalled;
    this.#addToServer(account, 1);
  }

  /**
   * Inputs never wait, so an account may pass its bound. It counts for no more than that, or it would hold up the
   * others.
   */
  #addToServer({ held, stalled }: Account, sign: 1 | -1): void {
    const counted = Math.min(held, this.#mostPerAccount);
    this.#server.held += sign * counted;
    this.#server.stalled += sign * Math.max(stalled - (held - counted), 0);
  }

  #countAt(run: Occupant, characters: number): void {
    const account = this.#accountOf(run);
    const growth = characters - (this.#counted.get(run) ?? 0);
    this.#counted.set(run, characters);
    this.#add(account, growth, account.waiting.has(run) ? growth : 0);
  }

  #dequeue(account: Account, claim: Claim): boolean {
    const claims = account.waiting.get(claim.run);
    if (!claims?.delete(claim)) return false;
    this.#add(account, 0, -claim.bytes - (claims.size === 0 ? (this.#counted.get(claim.run) ?? 0) : 0));
    if (claims.size === 0) account.waiting.delete(claim.run);
    if (account.waiting.size === 0) this.#queue.delete(account);
    return true;
  }

  /** An account that is served goes to the back of the queue, where this loop comes to it again. */
  #serve(): void {
    for (const account of this.#queue) {
      if (!this.#hasCapacity(account)) continue;
      this.#queue.delete(account);
      this.#queue.add(account);
      this.grant(account.oldestWaiting);
    }
  }
}
