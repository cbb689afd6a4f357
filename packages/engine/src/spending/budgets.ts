import {
  type BridleError,
  type Budget,
  type BudgetPeriod,
  type BudgetScope,
  budgetPeriods,
  EVERY_CUSTOMER,
  type ModelReply,
  periodStart,
  type RunState,
  refusal,
  type Spend,
} from '@bridle/flow';
import type { Model, ModelRequest } from '@bridle/models';
import { type Counter, type Counters, type Spender, subjectsOf } from './counters.ts';

export interface StoredBudget {
  scope: BudgetScope;
  subject: string;
  budget: Budget;
}

/**
 * Throws unless `amount` more fits every budget of a run, and says whether any limits that unit. Record the spend in the
 * same turn, before another run can.
 */
export type BudgetCheck = (unit: keyof Spend, amount: number) => boolean;

function exceeded(scope: BudgetScope, period: BudgetPeriod, unit: keyof Spend, limit: number): BridleError {
  const renewal =
    period === 'run' ? '' : ` It starts anew at ${new Date(periodStart(period, Date.now(), 1)).toISOString()}.`;
  const action = unit === 'credits' ? 'leaves no room for this call' : 'is used up';
  return refusal('budget_exceeded', `The ${scope}’s budget of ${limit} ${unit} a ${period} ${action}.${renewal}`);
}

/** Finds the budgets that hold for a run: those of its flow, its key and its customer. */
export class Budgets {
  readonly #read: (owner: string) => Promise<StoredBudget[]>;
  readonly #stored = new Map<string, Promise<Map<string, Budget>>>();

  constructor(read: (owner: string) => Promise<StoredBudget[]>) {
    this.#read = read;
  }

  /** To be called when a stored budget has changed. */
  forget(): void {
    this.#stored.clear();
  }

  async of(header: Spender, ofFlow: Budget | undefined): Promise<StoredBudget[]> {
    const stored = await this.#storedFor(header.owner);
    if (stored.size === 0 && !ofFlow) return [];
    return subjectsOf(header).flatMap(([scope, subject]) => {
      const budget =
        scope === 'flow' ? ofFlow : (stored.get(`${scope}/${subject}`) ?? stored.get(`${scope}/${EVERY_CUSTOMER}`));
      return budget && subject !== undefined ? { scope, subject, budget } : [];
    });
  }

  #storedFor(owner: string): Promise<Map<string, Budget>> {
    return this.#stored.getOrInsertComputed(owner, () => {
      const loading = this.#read(owner);
      loading.catch(() => this.#stored.delete(owner));
      return loading.then((all) => new Map(all.map(({ scope, subject, budget }) => [`${scope}/${subject}`, budget])));
    });
  }
}

/** Whether what other runs spend of this unit counts against any of these. */
export function spansRuns(budgets: readonly StoredBudget[], unit: keyof Spend): boolean {
  return budgets.some(({ budget }) => (budget.day?.[unit] ?? budget.month?.[unit]) !== undefined);
}

export async function checkAgainst(
  budgets: readonly StoredBudget[],
  counters: Counters | undefined,
  owner: string,
  state: RunState,
): Promise<BudgetCheck> {
  const limits: (StoredBudget & { counter: Counter | undefined })[] = [];
  for (const { scope, subject, budget } of budgets) {
    const counter = (budget.day ?? budget.month) && counters?.of(owner, scope, subject);
    await counter?.loaded;
    limits.push({ scope, subject, budget, counter });
  }
  return (unit, amount) => {
    const ofRun = unit === 'credits' ? state.credits : state.tokens.input + state.tokens.output;
    for (const { scope, budget, counter } of limits) {
      for (const period of budgetPeriods) {
        const limit = budget[period]?.[unit];
        const spent = period === 'run' ? ofRun : (counter?.[period][unit] ?? 0);
        if (limit !== undefined && spent + amount > limit) throw exceeded(scope, period, unit, limit);
      }
    }
    return limits.some(({ budget }) => budgetPeriods.some((period) => budget[period]?.[unit] !== undefined));
  };
}

/**
 * Asks a model, if there is room for one token: what a step costs is not known before. Under a budget, a provider that
 * reports no usage is taken to use a token for four characters, or the budget would never be reached.
 */
export async function askWithin(check: BudgetCheck, model: Model, request: ModelRequest): Promise<ModelReply> {
  const isLimited = check('tokens', 1);
  const reply = await model(request);
  if (!isLimited || reply.usage.input || reply.usage.output) return reply;
  const tokensOf = (...texts: unknown[]): number => Math.ceil(JSON.stringify(texts).length / 4);
  const input = tokensOf(request.instructions, request.messages, request.tools);
  return { ...reply, usage: { input, output: tokensOf(reply.parts) } };
}
