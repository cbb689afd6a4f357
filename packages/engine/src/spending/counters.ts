import { type BudgetScope, periodStart, type Spend } from '@bridle/flow';
import type { RunHeader } from '../journal/journal.ts';

export type Spender = Pick<RunHeader, 'owner' | 'flowId' | 'keyId' | 'customer'>;

/** What is stored of one subject's spending, from one time up to another or to now. */
export type SpentBetween = (
  owner: string,
  scope: BudgetScope,
  subject: string,
  from: number,
  to?: number,
) => Promise<Spend>;

/** One subject's spending in this day and this month: what was stored when it was first needed, and all since. */
export interface Counter extends Record<'day' | 'month', Spend> {
  ends: number;
  usedAt: number;
  loaded: Promise<unknown>;
}

const KEPT_COUNTERS = 50_000;
/** By then, all that a counter counted is on disk, so it can be read again. */
const IDLE_MILLISECONDS = 60_000;

export function subjectsOf({ flowId, keyId, customer }: Spender): [BudgetScope, string | undefined][] {
  return [
    ['flow', flowId],
    ['key', keyId],
    ['customer', customer],
  ];
}

function add(spend: Spend, { credits, tokens }: Spend): void {
  spend.credits += credits;
  spend.tokens += tokens;
}

/** Counts in memory what flows, keys and customers spend. They are true while no other process spends for the same. */
export class Counters {
  readonly #spent: SpentBetween;
  readonly #counters = new Map<string, Counter>();
  #sweptAt = 0;

  constructor(spent: SpentBetween) {
    this.#spent = spent;
  }

  count(header: Spender, spend: Spend): void {
    if (this.#counters.size === 0) return;
    for (const [scope, subject] of subjectsOf(header)) {
      const counter = this.#counters.get(`${header.owner}/${scope}/${subject}`);
      if (!counter) continue;
      counter.usedAt = Date.now();
      add(counter.day, spend);
      add(counter.month, spend);
    }
  }

  of(owner: string, scope: BudgetScope, subject: string): Counter {
    const [now, key] = [Date.now(), `${owner}/${scope}/${subject}`];
    const known = this.#counters.get(key);
    if (known && now < known.ends) return Object.assign(known, { usedAt: now });

    this.#sweep(now);
    const spent = { day: { credits: 0, tokens: 0 }, month: { credits: 0, tokens: 0 } };
    const load = async (period: 'day' | 'month'): Promise<void> =>
      add(spent[period], await this.#spent(owner, scope, subject, periodStart(period, now)));
    const loaded = Promise.all([load('day'), load('month')]);
    loaded.catch(() => this.#counters.delete(key));
    const counter = { ...spent, ends: periodStart('day', now, 1), usedAt: now, loaded };
    this.#counters.set(key, counter);
    return counter;
  }

  #sweep(now: number): void {
    if (this.#counters.size < KEPT_COUNTERS || now - this.#sweptAt < IDLE_MILLISECONDS) return;
    this.#sweptAt = now;
    for (const [key, { usedAt }] of this.#counters) if (now - usedAt > IDLE_MILLISECONDS) this.#counters.delete(key);
  }
}
