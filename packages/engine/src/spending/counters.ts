import { type BudgetScope, periodStart, type Spend } from '@bridle/flow';
import { type Spender, subjectKey, subjectKeys } from './payer.ts';

/** What is stored of one subject's spending, from one time up to another or to now. */
export type SpentBetween = (
  owner: string,
  scope: BudgetScope,
  subject: string,
  from: number,
  to?: number,
) => Promise<Spend>;

/** One subject's credits in this day and this month: what was stored when it was first needed, and all since. */
export interface Counter {
  spent: Record<'day' | 'month', number>;
  ends: number;
  usedAt: number;
  loaded: Promise<unknown>;
}

const KEPT_COUNTERS = 50_000;
/** By then, all that a counter counted is on disk, so it can be read again. */
const IDLE_MILLISECONDS = 60_000;

/** Counts in memory the credits of flows, keys and customers. They are true while no other process spends for the same. */
export class Counters {
  readonly #spent: SpentBetween;
  readonly #counters = new Map<string, Counter>();
  #sweptAt = 0;

  constructor(spent: SpentBetween) {
    this.#spent = spent;
  }

  count(spender: Spender, credits: number): void {
    if (this.#counters.size === 0) return;
    for (const key of subjectKeys(spender)) {
      const counter = this.#counters.get(`${spender.owner}/${key}`);
      if (!counter) continue;
      counter.usedAt = Date.now();
      counter.spent.day += credits;
      counter.spent.month += credits;
    }
  }

  of(owner: string, scope: BudgetScope, subject: string): Counter {
    const [now, key] = [Date.now(), `${owner}/${subjectKey(scope, subject)}`];
    const known = this.#counters.get(key);
    if (known && now < known.ends) return Object.assign(known, { usedAt: now });

    this.#sweep(now);
    const spent = { day: 0, month: 0 };
    const load = async (period: 'day' | 'month'): Promise<void> => {
      const { credits } = await this.#spent(owner, scope, subject, periodStart(period, now));
      spent[period] += credits;
    };
    const loaded = Promise.all([load('day'), load('month')]);
    loaded.catch(() => this.#counters.delete(key));
    const counter = { spent, ends: periodStart('day', now, 1), usedAt: now, loaded };
    this.#counters.set(key, counter);
    return counter;
  }

  #sweep(now: number): void {
    if (this.#counters.size < KEPT_COUNTERS || now - this.#sweptAt < IDLE_MILLISECONDS) return;
    this.#sweptAt = now;
    for (const [key, { usedAt }] of this.#counters) if (now - usedAt > IDLE_MILLISECONDS) this.#counters.delete(key);
  }
}
