import { LRUCache } from 'lru-cache';
import { type Allowance, RATE_MILLISECONDS, type RateCounts, type Refusal } from '../rate-counts.ts';

/** By key, when its latest counts expire, the earliest first. */
type Group = LRUCache<string, number[]>;

/** A lone server's counts. Each group has a bound of its own, so that cheap counts cannot crowd others out. */
export class MemoryRateCounts implements RateCounts {
  readonly #groups = new Map<string, Group>();
  readonly #keysPerGroup: number;

  constructor(keysPerGroup: number = 100_000) {
    this.#keysPerGroup = keysPerGroup;
  }

  async check(group: string, allowances: readonly Allowance[]): Promise<Refusal | undefined> {
    return refusalOf(this.#group(group), allowances, performance.now());
  }

  async count(name: string, allowances: readonly Allowance[]): Promise<Refusal | (() => Promise<void>)> {
    const [group, now] = [this.#group(name), performance.now()];
    const refusal = refusalOf(group, allowances, now);
    if (refusal) return refusal;
    removeExpired(group, now);
    const expiresAt = now + RATE_MILLISECONDS;
    const counted = allowances.map(([key, most]) => {
      const times = group.memo(key);
      if (times.push(expiresAt) >= 2 * most) times.splice(0, times.length - most);
      return times;
    });
    return async () => {
      for (const times of counted) if (times.includes(expiresAt)) times.splice(times.indexOf(expiresAt), 1);
    };
  }

  #group(name: string): Group {
    // Unlike `max`, this sets no memory aside.
    const bound = { maxSize: this.#keysPerGroup, sizeCalculation: () => 1 };
    return this.#groups.getOrInsertComputed(name, () => new LRUCache({ ...bound, memoMethod: (): number[] => [] }));
  }
}

function refusalOf(group: Group, allowances: readonly Allowance[], now: number): Refusal | undefined {
  let refusal: Refusal | undefined;
  for (const [key, most] of allowances) {
    const milliseconds = (group.get(key)?.at(-most) ?? now) - now;
    if (milliseconds > (refusal?.milliseconds ?? 0)) refusal = { milliseconds, most };
  }
  return refusal;
}

function removeExpired(group: Group, now: number): void {
  while (group.size > 0 && (group.rvalues().next().value?.at(-1) ?? now) <= now) group.pop();
}
