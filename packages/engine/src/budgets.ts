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
import type { RunHeader } from './journal/journal.ts';

/** What is stored of budgets and spending. */
export interface Spending {
  budgetsOf(owner: string): Promise<{ scope: BudgetScope; subject: string; budget: Budget }[]>;
  spentSince(owner: string, scope: BudgetScope, subject: string, since: number): Promise<Spend>;
}

/**
 * Throws unless `amount` more fits every budget of a run, and says whether any limits that unit. Record the spend in the
 * same turn, before another run can.
 */
export type BudgetCheck = (unit: keyof Spend, amount: number) => boolean;

type Spender = Pick<RunHeader, 'owner' | 'flowId' | 'keyId' | 'customer'>;

/** One subject's spending in this day and this month: what was stored when it was first needed, and all since. */
interface Counter extends Record<'day' | 'month', Spend> {
  ends: number;
  usedAt: number;
  loaded: Promise<unknown>;
}

const KEPT_COUNTERS = 50_000;
/** By then, all that a counter counted is on disk, so it can be read again. */
const IDLE_MILLISECONDS = 60_000;

function subjectsOf({ flowId, keyId, customer }: Spender): [BudgetScope, string | undefined][] {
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

function exceeded(scope: BudgetScope, period: BudgetPeriod, unit: keyof Spend, limit: number): BridleError {
  const renewal =
    period === 'run' ? '' : ` It starts anew at ${new Date(periodStart(period, Date.now(), 1)).toISOString()}.`;
  const action = unit === 'credits' ? 'leaves no room for this call' : 'is used up';
  return refusal('budget_exceeded', `The ${scope}’s budget of ${limit} ${unit} a ${period} ${action}.${renewal}`);
}

/** Holds runs to the budgets of their flow, key and customer. It counts in memory, as one process serves them all. */
export class Budgets {
  readonly #spending: Spending;
  readonly #stored = new Map<string, Promise<Map<string, Budget>>>();
  readonly #counters = new Map<string, Counter>();
  #sweptAt = 0;

  constructor(spending: Spending) {
    this.#spending = spending;
  }

  /** To be called when an account's stored budgets have changed. */
  forget(owner: string): void {
    this.#stored.delete(owner);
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

  async checkFor(header: Spender, state: RunState, ofFlow: Budget | undefined): Promise<BudgetCheck> {
    const stored = await this.#storedFor(header.owner);
    const limits: { scope: BudgetScope; budget: Budget; counter: Counter | undefined }[] = [];
    for (const [scope, subject] of subjectsOf(header)) {
      if (subject === undefined) continue;
      const budget =
        scope === 'flow' ? ofFlow : (stored.get(`${scope}/${subject}`) ?? stored.get(`${scope}/${EVERY_CUSTOMER}`));
      if (!budget) continue;
      const counter = (budget.day ?? budget.month) && this.#counterFor(header.owner, scope, subject);
      await counter?.loaded;
      limits.push({ scope, budget, counter });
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

  #storedFor(owner: string): Promise<Map<string, Budget>> {
    return this.#stored.getOrInsertComputed(owner, () => {
      const loading = this.#spending.budgetsOf(owner);
      loading.catch(() => this.forget(owner));
      return loading.then((all) => new Map(all.map(({ scope, subject, budget }) => [`${scope}/${subject}`, budget])));
    });
  }

  #counterFor(owner: string, scope: BudgetScope, subject: string): Counter {
    const [now, key] = [Date.now(), `${owner}/${scope}/${subject}`];
    const known = this.#counters.get(key);
    if (known && now < known.ends) return Object.assign(known, { usedAt: now });

    this.#sweep(now);
    const spent = { day: { credits: 0, tokens: 0 }, month: { credits: 0, tokens: 0 } };
    const load = async (period: 'day' | 'month'): Promise<void> =>
      add(spent[period], await this.#spending.spentSince(owner, scope, subject, periodStart(period, now)));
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
