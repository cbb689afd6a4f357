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

class Workspace extends Tally {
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
 * Bounds the data of the runs under way, by making them wait for more. Workspaces are served in rotation, and within one
 * the oldest run goes first, so that some run always gets to its end and gives its capacity back.
 */
export class DataCapacity {
  readonly #most: number;
  readonly #mostPerWorkspace: number;
  readonly #server = new Tally();
  readonly #workspaces = new Map<string, Workspace>();
  /** Those with a claim that waits, in the order in which they will be served. */
  readonly #queue = new Set<Workspace>();
  /** The size at which each large run is counted. */
  readonly #counted = new Map<Occupant, number>();
  #isOpen = false;

  constructor(limits: Pick<ServerLimits, 'runData' | 'runDataPerAccount'>) {
    this.#most = limits.runData * WAITING_PART;
    this.#mostPerWorkspace = limits.runDataPerAccount * WAITING_PART;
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
    const workspace = this.#workspaceOf(claim.run);
    if (workspace.waiting.size === 0 && this.#hasCapacity(workspace)) {
      this.grant(claim);
      return true;
    }
    const claims = workspace.waiting.getOrInsertComputed(claim.run, () => new Set());
    this.#add(workspace, 0, claim.bytes + (claims.size === 0 ? (this.#counted.get(claim.run) ?? 0) : 0));
    claims.add(claim);
    this.#queue.add(workspace);
    this.#serve();
    return !claims.has(claim);
  }

  /** Gives a claim what it wants, whether or not there is capacity. */
  grant(claim: Claim): void {
    const workspace = this.#workspaceOf(claim.run);
    const hasWaited = this.#dequeue(workspace, claim);
    this.#add(workspace, claim.wanted, 0);
    claim.bytes += claim.wanted;
    claim.wanted = 0;
    if (hasWaited) claim.onGranted?.();
  }

  release(claim: Claim): void {
    const workspace = this.#workspaceOf(claim.run);
    this.#dequeue(workspace, claim);
    this.#add(workspace, -claim.bytes, 0);
    claim.bytes = claim.wanted = 0;
    this.#serve();
  }

  /** Lets nothing wait any more. For a server that stops: a write's outcome is unknown until its reply is taken in. */
  open(): void {
    this.#isOpen = true;
    this.#serve();
  }

  #workspaceOf({ header }: Occupant): Workspace {
    return this.#workspaces.getOrInsertComputed(header.owner, () => new Workspace());
  }

  #hasCapacity(workspace: Workspace): boolean {
    if (this.#isOpen) return true;
    return workspace.isBelow(this.#mostPerWorkspace) && this.#server.isBelow(mostFor(workspace.held, this.#most));
  }

  #add(workspace: Workspace, held: number, stalled: number): void {
    this.#addToServer(workspace, -1);
    workspace.held += held;
    workspace.stalled += stalled;
    this.#addToServer(workspace, 1);
  }

  /**
   * Inputs never wait, so a workspace may pass its bound. It counts for no more than that, or it would hold up the
   * others.
   */
  #addToServer({ held, stalled }: Workspace, sign: 1 | -1): void {
    const counted = Math.min(held, this.#mostPerWorkspace);
    this.#server.held += sign * counted;
    this.#server.stalled += sign * Math.max(stalled - (held - counted), 0);
  }

  #countAt(run: Occupant, characters: number): void {
    const workspace = this.#workspaceOf(run);
    const growth = characters - (this.#counted.get(run) ?? 0);
    this.#counted.set(run, characters);
    this.#add(workspace, growth, workspace.waiting.has(run) ? growth : 0);
  }

  #dequeue(workspace: Workspace, claim: Claim): boolean {
    const claims = workspace.waiting.get(claim.run);
    if (!claims?.delete(claim)) return false;
    this.#add(workspace, 0, -claim.bytes - (claims.size === 0 ? (this.#counted.get(claim.run) ?? 0) : 0));
    if (claims.size === 0) workspace.waiting.delete(claim.run);
    if (workspace.waiting.size === 0) this.#queue.delete(workspace);
    return true;
  }

  /** A workspace that is served goes to the back of the queue, where this loop comes to it again. */
  #serve(): void {
    for (const workspace of this.#queue) {
      if (!this.#hasCapacity(workspace)) continue;
      this.#queue.delete(workspace);
      this.#queue.add(workspace);
      this.grant(workspace.oldestWaiting);
    }
  }
}
