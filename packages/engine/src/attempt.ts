import { setTimeout as sleep } from 'node:timers/promises';
import { BridleError, type Json, limits, Parked, type RunEventBody, type Step, type TemplateScope } from '@bridle/flow';
import type { CallStep } from '@bridle/tools';
import type { CompiledNode } from './compile.ts';
import type { Run } from './run.ts';

/** One try at a step: what its behaviour works with, and the means to stop it. */
export class Attempt implements CallStep {
  readonly run: Run;
  readonly node: CompiledNode;
  readonly state: Step;
  readonly scope: TemplateScope;
  /** The attempt of the agent that asked for this step. */
  readonly caller: Attempt | undefined;
  /** Whether it has a write in flight, which a failure elsewhere must wait for. */
  isWriting = false;
  readonly #controller = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #timesOutAt = Number.POSITIVE_INFINITY;

  constructor(run: Run, node: CompiledNode, state: Step, values: Readonly<Record<string, Json>>, caller?: Attempt) {
    this.run = run;
    this.node = node;
    this.state = state;
    this.scope = { values, now: state.start };
    this.caller = caller;
    run.attempts.add(this);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get hasAttemptsLeft(): boolean {
    return !this.run.isHalted && (this.state.retries?.length ?? 0) + 1 < (this.node.policy.retry?.attempts ?? 1);
  }

  record(event: RunEventBody): void {
    this.run.log.record(event);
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
      this.#abortWithCallees(new BridleError('timeout', detail));
    }, seconds * 1000);
  }

  abort(reason: BridleError): void {
    this.#controller.abort(reason);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.run.attempts.delete(this);
  }

  /** A callee's write is left to its own timeout, since cutting it short would only make its outcome unknown. */
  #abortWithCallees(reason: BridleError): void {
    this.abort(reason);
    for (const other of this.run.attempts)
      if (other.caller === this && !other.isWriting) other.#abortWithCallees(reason);
  }
}
