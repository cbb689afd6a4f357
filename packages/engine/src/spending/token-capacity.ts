import { type BudgetPeriod, budgetPeriods, periodStart, type Reservation, type Spending } from '@bridle/flow';
import type { SpentBetween } from './counters.ts';
import { unseenUsage } from './estimate.ts';
import { type AppliedBudget, type Spender, subjectKey, subjectKeys } from './payer.ts';

export interface StoredReservation extends Reservation, Spender {
  id: string;
  at: number;
  /** Absent for a step that belongs to no run. */
  runId?: string;
}

/** One period of one budget of tokens. */
export interface Allowance {
  applied: AppliedBudget;
  period: BudgetPeriod;
  /** What has not been spent. Steps under way may hold some of it. */
  left: number;
}

/** What reservations are held in: a run's spending, or the key of a flow, a key or a customer. */
export type Pool = Spending | string;

export function limitedPeriods(budgets: readonly AppliedBudget[]): Omit<Allowance, 'left'>[] {
  return budgets.flatMap((applied) =>
    budgetPeriods
      .filter((period) => applied.budget[period]?.tokens !== undefined)
      .map((period) => ({ applied, period })),
  );
}

export function poolOf({ applied, period }: Omit<Allowance, 'left'>): Pool {
  return period === 'run' ? applied.run : subjectKey(applied.scope, applied.subject);
}

export function addTo<Key>(totals: Map<Key, number>, keys: Iterable<Key>, amount: number): void {
  for (const key of keys) totals.set(key, (totals.get(key) ?? 0) + amount);
}

/**
 * One workspace's tokens as they stand: what is spent, and what steps under way hold. It lasts for one batch of steps.
 */
export class TokenCapacity {
  readonly #owner: string;
  readonly #spentBetween: SpentBetween;
  readonly #now = Date.now();
  readonly #held = new Map<Pool, number>();
  readonly #abandoned = new Map<string, number>();
  readonly #spent = new Map<string, number>();

  constructor(owner: string, spentBetween: SpentBetween) {
    this.#owner = owner;
    this.#spentBetween = spentBetween;
  }

  hold(pools: Iterable<Pool>, tokens: number): void {
    addTo(this.#held, pools, tokens);
  }

  /** Nobody waits for a step that a crash has ended. It is spent, although it has yet to be counted in usage. */
  abandon(reservation: StoredReservation): void {
    const { input, output } = unseenUsage(reservation, this.#now - reservation.at);
    addTo(this.#abandoned, subjectKeys(reservation), input + output);
  }

  /** Reads what was spent in the days and months of these budgets. */
  async load(budgets: readonly AppliedBudget[]): Promise<void> {
    for (const { applied, period } of limitedPeriods(budgets)) {
      const key = `${period}/${subjectKey(applied.scope, applied.subject)}`;
      if (period === 'run' || this.#spent.has(key)) continue;
      const from = periodStart(period, this.#now);
      this.#spent.set(key, (await this.#spentBetween(this.#owner, applied.scope, applied.subject, from)).tokens);
    }
  }

  /** Of budgets that were loaded. */
  allowances(budgets: readonly AppliedBudget[]): Allowance[] {
    return limitedPeriods(budgets).map(({ applied, period }) => {
      const { scope, subject, budget, run } = applied;
      const key = subjectKey(scope, subject);
      const spent =
        period === 'run'
          ? run.tokens.input + run.tokens.output
          : (this.#spent.get(`${period}/${key}`) as number) + (this.#abandoned.get(key) ?? 0);
      return { applied, period, left: (budget[period]?.tokens as number) - spent };
    });
  }

  /** What nobody has spent or holds. */
  free(allowance: Allowance): number {
    return allowance.left - (this.#held.get(poolOf(allowance)) ?? 0);
  }
}
