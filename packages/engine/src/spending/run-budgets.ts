import type { Budget, Spending } from '@bridle/flow';
import type { RunLog } from '../journal/run-log.ts';
import type { Frame, SubFlowCall } from '../step-group.ts';
import { type Budgets, budgetsOfCaller } from './budgets.ts';
import type { AppliedBudget, Payer } from './payer.ts';

function ofFlow(subject: string, budget: Budget | undefined, title: string, run: Spending): AppliedBudget[] {
  return budget ? [{ scope: 'flow', subject, budget, title, run }] : [];
}

/**
 * Finds the budgets that hold for a run's steps. A flow's is that of its live version at the time, whichever version
 * runs. The one that the run was frozen with serves only once the flow has none that is live.
 */
export class RunBudgets {
  readonly #log: RunLog;
  readonly #frozen: Budget | undefined;
  readonly #budgets: Budgets;
  #draft: Promise<Budget | undefined> | undefined;

  constructor(log: RunLog, frozen: Budget | undefined, budgets: Budgets) {
    this.#log = log;
    this.#frozen = frozen;
    this.#budgets = budgets;
  }

  payerIn(frame: Frame): Payer {
    const log = this.#log;
    return { owner: log.header.owner, budgets: () => this.#in(frame), commit: () => log.commit() };
  }

  async #in(frame: Frame): Promise<AppliedBudget[]> {
    const { header, state } = this.#log;
    const budgets = [...(await this.#ofOwnFlow()), ...(await budgetsOfCaller(this.#budgets, header, state))];
    for (let inner = frame; inner.call; inner = inner.call.from)
      budgets.push(...(await this.#ofSubFlow(inner.call, inner.flow.entrance.budget)));
    return budgets;
  }

  async #ofOwnFlow(): Promise<AppliedBudget[]> {
    const { header, state } = this.#log;
    const { owner, flowId: id, version } = header;
    const title = 'The flow’s budget';
    if (id === undefined) return ofFlow('', this.#frozen && { run: this.#frozen.run }, title, state);
    const live = await this.#budgets.live(owner, { id });
    if (version !== undefined) return ofFlow(id, live ? live.budget : this.#frozen, title, state);

    this.#draft ??= this.#budgets.draft(owner, id);
    // A draft may try another budget for a run, but its tests spend from the same day and month as real callers.
    const shared = live?.budget && { ...live.budget, run: undefined };
    return [
      ...ofFlow(id, (await this.#draft) ?? this.#frozen, title, state),
      ...ofFlow(id, shared, 'The published flow’s budget', state),
    ];
  }

  async #ofSubFlow({ slug, step }: SubFlowCall, frozen: Budget | undefined): Promise<AppliedBudget[]> {
    const log = this.#log;
    const live = await this.#budgets.live(log.header.owner, step.subFlow ? { id: step.subFlow.id } : { slug });
    // Only now, so that a sub-flow which spends nothing costs no event. One that was deleted has only its slug left.
    if (!step.subFlow) log.record({ type: 'step.metered', key: step.key, flowId: live?.id ?? slug });
    const called = step.subFlow as Spending & { id: string };
    return ofFlow(called.id, live ? live.budget : frozen, `The sub-flow ${slug}’s budget`, called);
  }
}
