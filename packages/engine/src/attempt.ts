import { setTimeout as sleep } from 'node:timers/promises';
import { BridleError, type Json, limits, Parked, type RunEventBody, type Step, type TemplateScope } from '@bridle/flow';
import type { CallStep } from '@bridle/tools';
import type { CompiledNode } from './compile.ts';
import type { Run } from './run.ts';
import { type Frame, StepGroup } from './step-group.ts';

/** One try at a step: what its behaviour works with, and the means to stop it. */
export class Attempt implements CallStep {
  readonly run: Run;
  readonly node: CompiledNode;
  readonly state: Step;
  readonly scope: TemplateScope;
  readonly group: StepGroup;
  /** The groups of steps that are under way inside it. */
  readonly groups = new Set<StepGroup>();
  hasOpenedGroup = false;
  /** Whether it has a write in flight, which a failure elsewhere must wait for. */
  isWriting = false;
  readonly #controller = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #timesOutAt = Number.POSITIVE_INFINITY;

  constructor(group: StepGroup, node: CompiledNode, state: Step, values: Readonly<Record<string, Json>>) {
    this.run = group.run;
    this.group = group;
    this.node = node;
    this.state = state;
    this.scope = { values, now: group.run.replay?.timeOf(state.key) ?? state.start };
    group.attempts.add(this);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get hasAttemptsLeft(): boolean {
    return !this.group.isHalted && (this.state.retries?.length ?? 0) + 1 < (this.node.policy.retry?.attempts ?? 1);
  }

  record(event: RunEventBody): void {
    this.run.log.record(event);
  }

  charge(credits: number, record: () => void): Promise<void> {
    const { services, budgets } = this.run;
    return services.meter.charge(budgets.payerIn(this.group.frame), credits, record);
  }

  beginWrite(): Promise<void> {
    this.isWriting = true;
    return this.run.log.commit();
  }

  sleep(seconds: number): Promise<void> {
    const until = this.state.sleepsUntil ?? Date.now() + Math.ceil(seconds * 1000);
    if (this.state.sleepsUntil === undefined) this.record({ type: 'step.sleeping', key: this.state.key, until });
    return this.sleepUntil(until);
  }

  async sleepUntil(until: number): Promise<void> {
    // A wait that the timeout will cut short stays in memory, where that timer is.
    if (until - Date.now() > limits.sleepInMemorySeconds * 1000 && until <= this.#timesOutAt) throw new Parked(until);
    // A timer may fire a millisecond before the clock agrees.
    while (until > Date.now()) {
      await sleep(Math.min(until, this.#timesOutAt + 1000) - Date.now(), undefined, { signal: this.signal }).catch(() =>
        this.signal.throwIfAborted(),
      );
    }
  }

  limitTo(seconds: number): void {
    this.#timesOutAt = Date.now() + seconds * 1000;
    this.#timer = setTimeout(() => {
      const detail = `"${this.node.id}" took longer than its timeout of ${seconds} s.`;
      // A write inside it is left to its own timeout, since cutting it short would only make its outcome unknown.
      this.abort(new BridleError('timeout', detail), false);
    }, seconds * 1000);
  }

  /** A group for steps inside this one: a pass, a sub-flow, or a model step's calls. */
  openGroup(frame: Frame, pass?: number): StepGroup {
    const group = new StepGroup(this.run, frame, this, pass);
    this.groups.add(group);
    this.hasOpenedGroup = true;
    return group;
  }

  abort(reason: BridleError, writesToo: boolean): void {
    this.#controller.abort(reason);
    for (const group of this.groups) group.abort(reason, writesToo);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.group.attempts.delete(this);
  }
}
