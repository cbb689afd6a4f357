import type { ServerLimits } from '@bridle/flow';
import { Capacity } from './capacity.ts';
import { DataCapacity, type Occupant } from './data-capacity.ts';

/** The part of a workspace's `runData` that woken runs leave free, since they can wait and a call would be refused. */
const KEPT_FOR_CALLS = 0.25;

/** The capacity for runs in memory. Those that wake by themselves have their own, so neither kind starves the other. */
export class RunCapacity {
  /** Where runs under way wait for capacity to grow. */
  readonly growth: DataCapacity;
  readonly #called: Capacity;
  readonly #woken: Capacity;
  readonly #data: Capacity;
  readonly #queued: Capacity;
  readonly #keptForCalls: number;

  constructor(limits: ServerLimits) {
    this.#called = new Capacity(limits, 'runs', 'runs under way');
    this.#woken = new Capacity(limits, 'wokenRuns', 'woken runs');
    this.#data = new Capacity(limits, 'runData', 'characters in runs under way');
    this.#queued = new Capacity(limits, 'queuedRuns', 'queued runs');
    this.#keptForCalls = Math.min(limits.runData, limits.runDataPerAccount) * KEPT_FOR_CALLS;
    this.growth = new DataCapacity(limits);
  }

  /** Those that refuse. A run with no capacity to wake only waits. */
  get capacities(): Capacity[] {
    return [this.#called, this.#data, this.#queued];
  }

  enqueue(owner: string): void {
    this.#queued.assertCapacity(owner);
    this.#queued.add(owner, 1);
  }

  countQueued(byOwner: ReadonlyMap<string, number>): void {
    this.#queued.clear();
    for (const [owner, count] of byOwner) this.#queued.add(owner, count);
  }

  assertCapacity(owner: string): void {
    this.#called.assertCapacity(owner);
    this.#data.assertCapacity(owner);
  }

  hasCapacityToWake(owner: string): boolean {
    return this.#woken.hasCapacity(owner) && this.#data.hasCapacity(owner, this.#keptForCalls);
  }

  enter(run: Occupant, isWoken: boolean): void {
    (isWoken ? this.#woken : this.#called).add(run.header.owner, 1);
    this.grow(run, run.characters);
  }

  grow(run: Occupant, characters: number): void {
    this.#data.add(run.header.owner, characters);
    this.growth.count(run);
  }

  leave(run: Occupant, isWoken: boolean): void {
    (isWoken ? this.#woken : this.#called).add(run.header.owner, -1);
    this.#data.add(run.header.owner, -run.characters);
    this.growth.remove(run);
  }
}
