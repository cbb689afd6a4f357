import type { Budget, Spend } from '@bridle/flow';
import { KeyedLock } from '../keyed-lock.ts';
import { type BudgetCheck, type Budgets, checkAgainst, spansRuns } from '../spending/budgets.ts';
import { Counters, type Spender, type SpentBetween } from '../spending/counters.ts';
import { type Credits, LocalMeter, type Meter, type Payer } from '../spending/meter.ts';
import type { Cluster } from './cluster.ts';
import { rememberPastHours } from './past-hours.ts';

interface Waiting extends PromiseWithResolvers<void> {
  charge: Parameters<Meter['charge']>;
}

/**
 * The meter of a process among others. Charges that a balance or a budget limits take turns: each account's waiting
 * charges are checked against the database, recorded and committed while no other process charges that account.
 */
export class SharedMeter implements Meter {
  readonly #cluster: Cluster;
  readonly #budgets: Budgets;
  readonly #openCredits: () => Credits;
  readonly #caps: Pick<Credits, 'isCapped'>;
  readonly #spent: SpentBetween;
  readonly #lock = new KeyedLock();
  /** By account, the charges for its next turn, and the meter of the turn under way. */
  readonly #waiting = new Map<string, Waiting[]>();
  readonly #turns = new Map<string, LocalMeter>();

  constructor(cluster: Cluster, budgets: Budgets, openCredits: () => Credits, spent: SpentBetween) {
    this.#cluster = cluster;
    this.#budgets = budgets;
    this.#openCredits = openCredits;
    this.#caps = openCredits();
    this.#spent = rememberPastHours(spent);
  }

  async charge(...charge: Parameters<Meter['charge']>): Promise<void> {
    const [{ header, state }, ofFlow, credits, record] = charge;
    const { owner } = header;
    const budgets = await this.#budgets.of(header, ofFlow);
    if (!(await this.#caps.isCapped(owner)) && !spansRuns(budgets, 'credits')) {
      (await checkAgainst(budgets, undefined, owner, state))('credits', credits);
      return record();
    }
    const waiting = { ...Promise.withResolvers<void>(), charge };
    if (this.#waiting.getOrInsertComputed(owner, () => []).push(waiting) === 1)
      void this.#lock.run(owner, () => this.#takeTurn(owner));
    return waiting.promise;
  }

  async check(payer: Payer, ofFlow: Budget | undefined): Promise<BudgetCheck> {
    const budgets = await this.#budgets.of(payer.header, ofFlow);
    const counters = spansRuns(budgets, 'tokens') ? new Counters(this.#spent) : undefined;
    if (counters) await payer.commit();
    return checkAgainst(budgets, counters, payer.header.owner, payer.state);
  }

  count(spender: Spender, spend: Spend): void {
    // What is returned counts only once it is stored.
    if (spend.credits > 0) this.#turns.get(spender.owner)?.count(spender, spend);
  }

  /** Nothing is held between turns. */
  release(): void {}

  async #takeTurn(owner: string): Promise<void> {
    const batch = this.#waiting.get(owner) ?? [];
    const close = (): boolean => this.#waiting.get(owner) === batch && this.#waiting.delete(owner);
    try {
      await this.#cluster.exclusively(`spend/${owner}`, () => {
        close();
        return this.#chargeAll(owner, batch);
      });
    } catch (error) {
      for (const { reject } of batch) reject(error);
    } finally {
      close();
      this.#turns.delete(owner);
    }
  }

  async #chargeAll(owner: string, batch: Waiting[]): Promise<void> {
    const credits = this.#openCredits();
    const meter = new LocalMeter(this.#budgets, credits, this.#spent);
    // All is read before anything is charged, or a charge could be both read and counted.
    await Promise.all([
      credits.isCapped(owner),
      ...batch.map(({ charge: [payer, ofFlow] }) => meter.check(payer, ofFlow)),
    ]);
    this.#turns.set(owner, meter);
    const settle = ({ charge, resolve, reject }: Waiting): Promise<void> =>
      meter
        .charge(...charge)
        .then(() => charge[0].commit())
        .then(resolve, reject);
    await Promise.all(batch.map(settle));
  }
}
