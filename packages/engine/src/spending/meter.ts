import { budgetPeriods, refusal } from '@bridle/flow';
import { CAP_REMEDY, exceeded, spansRuns } from './budgets.ts';
import { type Counter, Counters, type SpentBetween } from './counters.ts';
import type { AppliedBudget, Payer, Spender } from './payer.ts';

/** Holds credits from before a call is sent until the journal has stored its charge. */
export interface Credits {
  isCapped(owner: string): Promise<boolean>;
  /** False, and nothing held, when the balance is too small. */
  reserve(owner: string, amount: number): Promise<boolean>;
  /** Frees credits whose charge was returned, or was never stored. */
  release(owner: string, amount: number): void;
}

/** Holds credits to a workspace's balance, and to the budgets of flows, a key and a customer. */
export interface Meter {
  /** Calls `record`, which puts the charge in the journal, or throws a refusal. */
  charge(payer: Payer, credits: number, record: () => void): Promise<void>;
  /** Throws the refusal that a charge would get at this moment. It holds nothing. */
  check(payer: Payer, credits: number): Promise<void>;
  /** Hears of every charge, and of every one that is returned, as it is recorded. */
  count(spender: Spender, credits: number): void;
  release: Credits['release'];
}

type CountedBudget = AppliedBudget & { counter?: Counter };

/** Throws unless these credits fit every budget. Record the charge with no wait in between, before another run can. */
export function assertCreditsFit(budgets: readonly CountedBudget[], credits: number): void {
  for (const applied of budgets) {
    for (const period of budgetPeriods) {
      const limit = applied.budget[period]?.credits;
      const spent = period === 'run' ? applied.run.credits : (applied.counter?.spent[period] ?? 0);
      if (limit !== undefined && spent + credits > limit)
        throw exceeded(applied, period, 'credits', 'leaves no room for this call');
    }
  }
}

/** The meter of a lone process, which counts in memory and so never waits for the disk. */
export class LocalMeter implements Meter {
  readonly #credits: Credits;
  readonly #counters: Counters;

  constructor(credits: Credits, spent: SpentBetween) {
    this.#credits = credits;
    this.#counters = new Counters(spent);
  }

  async charge(payer: Payer, credits: number, record: () => void): Promise<void> {
    const { owner } = payer;
    const budgets = await this.load(owner, await payer.budgets());
    if (!(await this.#credits.reserve(owner, credits))) {
      const detail = `The workspace has too few credits for this call, which costs ${credits}. ${CAP_REMEDY}`;
      throw refusal('insufficient_credits', detail);
    }
    try {
      // With no wait between the two, runs that race cannot each find the same capacity.
      assertCreditsFit(budgets, credits);
      record();
    } catch (refused) {
      this.release(owner, credits);
      throw refused;
    }
  }

  check(payer: Payer, credits: number): Promise<void> {
    return this.charge(payer, credits, () => this.release(payer.owner, credits));
  }

  /** Reads what was spent under these budgets, unless that is counted here already. */
  async load(owner: string, budgets: readonly AppliedBudget[]): Promise<CountedBudget[]> {
    const counted: CountedBudget[] = [];
    for (const applied of budgets) {
      const counter = spansRuns(applied, 'credits')
        ? this.#counters.of(owner, applied.scope, applied.subject)
        : undefined;
      await counter?.loaded;
      counted.push({ ...applied, counter });
    }
    return counted;
  }

  count(spender: Spender, credits: number): void {
    this.#counters.count(spender, credits);
  }

  release(owner: string, amount: number): void {
    this.#credits.release(owner, amount);
  }
}
