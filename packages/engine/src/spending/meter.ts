import { type Budget, type RunState, refusal, type Spend } from '@bridle/flow';
import { type BudgetCheck, type Budgets, checkAgainst } from './budgets.ts';
import { Counters, type Spender, type SpentBetween } from './counters.ts';

/** Holds credits from before a call is sent until the journal has stored its charge. */
export interface Credits {
  isCapped(owner: string): Promise<boolean>;
  /** False, and nothing held, when the balance is too small. */
  reserve(owner: string, amount: number): Promise<boolean>;
  /** Frees credits whose charge was returned, or was never stored. */
  release(owner: string, amount: number): void;
}

/** A run, or a model step that belongs to none. */
export interface Payer {
  readonly header: Spender;
  readonly state: RunState;
  /** Stores what it has spent so far. */
  commit(): Promise<void>;
}

/** Holds spending to an account's balance, and to the budgets of a flow, a key and a customer. */
export interface Meter {
  /** Calls `record`, which puts the charge in the journal, or throws a refusal. */
  charge(payer: Payer, ofFlow: Budget | undefined, credits: number, record: () => void): Promise<void>;
  /** Gets ready to check a model step. */
  check(payer: Payer, ofFlow: Budget | undefined): Promise<BudgetCheck>;
  /** Hears of every spend as it is recorded. */
  count(spender: Spender, spend: Spend): void;
  release: Credits['release'];
}

/** The meter of a lone process, which counts in memory and so never waits for the disk. */
export class LocalMeter implements Meter {
  readonly #budgets: Budgets;
  readonly #credits: Credits;
  readonly #counters: Counters;

  constructor(budgets: Budgets, credits: Credits, spent: SpentBetween) {
    this.#budgets = budgets;
    this.#credits = credits;
    this.#counters = new Counters(spent);
  }

  async charge(payer: Payer, ofFlow: Budget | undefined, credits: number, record: () => void): Promise<void> {
    const { owner } = payer.header;
    const check = await this.check(payer, ofFlow);
    if (!(await this.#credits.reserve(owner, credits))) {
      throw refusal('insufficient_credits', `The account has too few credits for this call, which costs ${credits}.`);
    }
    try {
      // With no wait between the two, runs that race cannot each find the same room.
      check('credits', credits);
      record();
    } catch (refused) {
      this.release(owner, credits);
      throw refused;
    }
  }

  async check({ header, state }: Payer, ofFlow: Budget | undefined): Promise<BudgetCheck> {
    return checkAgainst(await this.#budgets.of(header, ofFlow), this.#counters, header.owner, state);
  }

  count(spender: Spender, spend: Spend): void {
    this.#counters.count(spender, spend);
  }

  release(owner: string, amount: number): void {
    this.#credits.release(owner, amount);
  }
}
