import {
  type BridleError,
  type Budget,
  type BudgetPeriod,
  budgetPeriods,
  EVERY_CUSTOMER,
  formatMoment,
  periodStart,
  refusal,
  type Spend,
  type Spending,
} from '@bridle/flow';
import type { StoredBudget } from '@bridle/flow/api';
import { type AppliedBudget, type Spender, subjectKey } from './payer.ts';

/** A flow that is published, with the budget of its live version. */
export interface LiveBudget {
  id: string;
  budget: Budget | undefined;
}

export type FlowName = { id: string } | { slug: string };

/** Where an account's budgets are kept. */
export interface BudgetSource {
  list(): Promise<Omit<StoredBudget, 'spent'>[]>;
  live(flow: FlowName): Promise<LiveBudget | undefined>;
  /** Undefined if the draft's budget is not valid as it is typed. */
  draft(flowId: string): Promise<Budget | undefined>;
}

function remembered<Value>(
  cache: Map<string, Promise<Value>>,
  key: string,
  load: () => Promise<Value>,
): Promise<Value> {
  return cache.getOrInsertComputed(key, () => {
    const loading = load();
    loading.catch(() => cache.delete(key));
    return loading;
  });
}

/** Today's budgets of flows, keys and customers. */
export class Budgets {
  readonly #sourceOf: (owner: string) => BudgetSource;
  readonly #stored = new Map<string, Promise<Map<string, Budget>>>();
  readonly #live = new Map<string, Promise<LiveBudget | undefined>>();

  constructor(sourceOf: (owner: string) => BudgetSource) {
    this.#sourceOf = sourceOf;
  }

  /** To be called when a stored budget or a flow's live version has changed. */
  forget(): void {
    this.#stored.clear();
    this.#live.clear();
  }

  /** The budgets of a key and a customer. */
  async ofCaller({ owner, keyId, customer }: Omit<Spender, 'flowIds'>, run: Spending): Promise<AppliedBudget[]> {
    const stored = await remembered(this.#stored, owner, async () => {
      const all = await this.#sourceOf(owner).list();
      return new Map(all.map(({ scope, subject, budget }) => [subjectKey(scope, subject), budget]));
    });
    if (stored.size === 0) return [];
    return (['key', 'customer'] as const).flatMap((scope) => {
      const subject = scope === 'key' ? keyId : customer;
      if (subject === undefined) return [];
      const budget = stored.get(subjectKey(scope, subject)) ?? stored.get(subjectKey(scope, EVERY_CUSTOMER));
      return budget ? { scope, subject, budget, title: `The ${scope}’s budget`, run } : [];
    });
  }

  live(owner: string, flow: FlowName): Promise<LiveBudget | undefined> {
    const key = 'id' in flow ? flow.id : `${owner}/${flow.slug}`;
    return remembered(this.#live, key, () => this.#sourceOf(owner).live(flow));
  }

  draft(owner: string, flowId: string): Promise<Budget | undefined> {
    return this.#sourceOf(owner).draft(flowId);
  }
}

export function limitsTokens(budgets: readonly AppliedBudget[]): boolean {
  return budgets.some(({ budget }) => budgetPeriods.some((period) => budget[period]?.tokens !== undefined));
}

/** Whether what other runs spend of this unit counts against it. */
export function spansRuns({ budget }: AppliedBudget, unit: keyof Spend): boolean {
  return (budget.day?.[unit] ?? budget.month?.[unit]) !== undefined;
}

/** `verdict` ends the sentence "The key’s budget of 100 tokens a day…". */
export function exceeded(
  { title, budget }: AppliedBudget,
  period: BudgetPeriod,
  unit: keyof Spend,
  verdict: string,
): BridleError {
  const renewal = period === 'run' ? '' : ` It starts anew on ${formatMoment(periodStart(period, Date.now(), 1))}.`;
  return refusal('budget_exceeded', `${title} of ${budget[period]?.[unit]} ${unit} a ${period} ${verdict}.${renewal}`);
}
