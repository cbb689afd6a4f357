/** Calls that wait for one of some places. Whoever holds fewest goes first, and equals take turns. */
export class FairQueue<Call extends { owner: string }> {
  readonly #places: number;
  readonly #waiting = new Map<string, Set<Call>>();
  readonly #held = new Map<string, number>();
  #waitingCount = 0;
  #heldCount = 0;

  constructor(places: number) {
    this.#places = places;
  }

  /** How many places are taken. */
  get held(): number {
    return this.#heldCount;
  }

  /** How many calls wait: one owner's, or all. */
  countWaiting(owner?: string): number {
    return owner === undefined ? this.#waitingCount : (this.#waiting.get(owner)?.size ?? 0);
  }

  add(call: Call): void {
    this.#waiting.getOrInsertComputed(call.owner, () => new Set()).add(call);
    this.#waitingCount++;
  }

  remove(call: Call): void {
    const calls = this.#waiting.get(call.owner);
    if (!calls?.delete(call)) return;
    this.#waitingCount--;
    if (calls.size === 0) this.#waiting.delete(call.owner);
  }

  /** The call whose turn it is. The last free place is kept for an owner who holds none. */
  next(): Call | undefined {
    const free = this.#places - this.#heldCount;
    let fewest = free > 1 ? Number.POSITIVE_INFINITY : free;
    let chosen: Call | undefined;
    for (const [owner, calls] of this.#waiting) {
      const held = this.#held.get(owner) ?? 0;
      if (held >= fewest) continue;
      fewest = held;
      [chosen] = calls;
    }
    return chosen;
  }

  /** Gives a waiting call a place, and sends its owner to the back. */
  admit(call: Call): void {
    this.remove(call);
    const others = this.#waiting.get(call.owner);
    this.#waiting.delete(call.owner);
    if (others) this.#waiting.set(call.owner, others);
    this.#count(call.owner, 1);
  }

  /** Frees an admitted call's place. */
  finish(call: Call): void {
    this.#count(call.owner, -1);
  }

  waiting(): Call[] {
    return [...this.#waiting.values()].flatMap((calls) => [...calls]);
  }

  #count(owner: string, change: number): void {
    const held = (this.#held.get(owner) ?? 0) + change;
    if (held > 0) this.#held.set(owner, held);
    else this.#held.delete(owner);
    this.#heldCount += change;
  }
}
