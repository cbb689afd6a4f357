import { BridleError } from '@bridle/flow';
import type { Allowance, RateCounts, Refusal } from '@bridle/store';

/** One kind of thing that is limited by the minute. */
export interface Rate {
  /** Keeps its counts apart from all others. */
  name: string;
  refusal(retryAfter: number, most: number): BridleError;
}

/** Takes a count back. It never rejects: at worst the count stays for its minute. */
export type TakeBack = () => Promise<void>;

/** A rate whose refusal is `too_many_attempts`. The name is a plural, such as "wrong links". */
export function attemptRate(name: string): Rate {
  const refusal = (retryAfter: number): BridleError =>
    new BridleError('too_many_attempts', `Too many ${name} in one minute. Try again in ${retryAfter} s.`, {
      retryAfter,
    });
  return { name, refusal };
}

function refuse(rate: Rate, { milliseconds, most }: Refusal): never {
  throw rate.refusal(Math.ceil(milliseconds / 1000), most);
}

/** Holds each key to its allowance in any 60 seconds, across all processes. */
export class Rates {
  readonly #counts: RateCounts;
  readonly #onError: (error: unknown) => void;

  constructor(counts: RateCounts, onError: (error: unknown) => void) {
    this.#counts = counts;
    this.#onError = onError;
  }

  /** Refuses what `count` would, and counts nothing. */
  async assertCapacity(rate: Rate, allowances: readonly Allowance[]): Promise<void> {
    const refusal = await this.#counts.check(rate.name, allowances);
    if (refusal) refuse(rate, refusal);
  }

  /** Counts one under every key, or refuses and counts none. */
  async count(rate: Rate, allowances: readonly Allowance[]): Promise<TakeBack> {
    const outcome = await this.#counts.count(rate.name, allowances);
    return typeof outcome === 'function' ? () => outcome().catch(this.#onError) : refuse(rate, outcome);
  }
}
