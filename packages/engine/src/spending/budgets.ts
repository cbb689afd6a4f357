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
import { type AppliedBudget, type Spender, subjectKey } from './payer.ts';

/** A flow that is published, with the budget of its live version. */
export interface LiveBudget {
  id: string;
  budget: Budget | undefined;
}

export type FlowName = { id: string } | { slug: string };

/** Today's budgets of a workspace's flows, keys and customers. */
export interface Budgets {
  /** Those of keys and customers, by `subjectKey`. */
  stored(owner: string): Promise<ReadonlyMap<string, Budget>>;
  live(owner: string, flow: FlowName): Promise<LiveBudget | undefined>;
  /** Undefined if the draft's budget is not valid as it is typed. */
  draft(owner: string, flowId: string): Promise<Budget | undefined>;
}

/** The budgets of a key and a customer. */
export async function budgetsOfCaller(
  budgets: Budgets,
  { owner, keyId, customer }: Omit<Spender, 'flowIds'>,
  run: Spending,
): Promise<AppliedBudget[]> {
  const stored = await budgets.stored(owner);
  if (stored.size === 0) return [];
  return (['key', 'customer'] as const).flatMap((scope) => {
    const subject = scope === 'key' ? keyId : customer;
    if (subject === undefined) return [];
    const budget = stored.get(subjectKey(scope, subject)) ?? stored.get(subjectKey(scope, EVERY_CUSTOMER));
    return budget ? { scope, subject, budget, title: `The ${scope}’s budget`, run } : [];
  });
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
