import { errorPort, type Json, limits, mainPort, Parked, type Step, toBridleError } from '@bridle/flow';
import PQueue from 'p-queue';
import type { CompiledNode } from './compile.ts';
import type { Run } from './run.ts';
import { evaluateStep, runStep } from './run-step.ts';

const LONGEST_TIMER_MILLISECONDS = 2 ** 31 - 1;

/**
 * One pass over a flow's graph. An edge ends up taken or skipped. A node runs when all its incoming edges have
 * settled and one was taken; otherwise it is skipped, and so are its edges. A step that the journal has is not run
 * again, so resuming a run is just another pass.
 */
export class Walker {
  /** False once nothing can proceed. */
  isWalking = true;
  readonly #run: Run;
  readonly #values: Record<string, Json>;
  /** By node: how many incoming edges have not settled, and whether one was taken. */
  readonly #unsettled: number[];
  readonly #isReached: boolean[];
  readonly #ready: CompiledNode[];
  readonly #parked = new Map<CompiledNode, Parked>();
  readonly #done = Promise.withResolvers<Parked | undefined>();
  #queue: PQueue | undefined;
  #timer: NodeJS.Timeout | undefined;
  #running = 0;
  #wakes = 0;

  constructor(run: Run, nodes: readonly CompiledNode[], values: Record<string, Json>) {
    this.#run = run;
    this.#values = values;
    this.#unsettled = nodes.map((node) => node.incomingEdges);
    this.#isReached = nodes.map((node) => node.isEntry);
    this.#ready = nodes.filter((node) => node.incomingEdges === 0);
    // After a crash, a failure that had been recorded must stop the run before anything new starts.
    if (run.log.state.steps.size > 0)
      for (const node of nodes) this.#haltOnFailure(node, run.log.state.steps.get(node.id));
  }

  /** Resolves when nothing can proceed: with `Parked` if some step still waits. */
  walk(): Promise<Parked | undefined> {
    this.#advance();
    return this.#done.promise;
  }

  /** Runs the waiting steps again, because a person has answered or their time has come. */
  wake(): void {
    this.#wakes++;
    this.#ready.push(...this.#parked.keys());
    this.#parked.clear();
    this.#advance();
  }

  #advance(): void {
    for (const node of this.#ready) if (!this.#run.isHalted) this.#visit(node);
    this.#ready.length = 0;

    clearTimeout(this.#timer);
    const wait = this.#parked.size > 0 && !this.#run.isHalted ? Parked.earliest(this.#parked.values()) : undefined;
    this.isWalking = this.#running > 0;
    if (!this.isWalking) this.#done.resolve(wait);
    else if (wait?.until !== undefined) {
      this.#timer = setTimeout(() => this.wake(), Math.min(wait.until - Date.now(), LONGEST_TIMER_MILLISECONDS));
    }
  }

  #visit(node: CompiledNode): void {
    const { log } = this.#run;
    const key = node.id;
    if (!this.#isReached[node.index] && !log.state.steps.has(key)) log.record({ type: 'step.skipped', key, node: key });
    const step = log.state.steps.get(key) ?? evaluateStep(this.#run, node, { key, values: this.#values });
    if (step?.end !== undefined) {
      this.#settle(node, step);
      return;
    }
    this.#running++;
    this.#queue ??= new PQueue({ concurrency: limits.concurrentSteps });
    void this.#queue.add(() => this.#execute(node));
  }

  async #execute(node: CompiledNode): Promise<void> {
    const wakes = this.#wakes;
    // p-queue starts a task at once, and #advance must not be entered twice.
    await undefined;
    try {
      if (!this.#run.isHalted)
        this.#settle(node, await runStep(this.#run, node, { key: node.id, values: this.#values }));
    } catch (thrown) {
      if (!(thrown instanceof Parked)) this.#run.fail({ ...toBridleError(thrown).toJSON(), node: node.id });
      // An answer that came while the step was still busy has not been seen yet.
      else if (wakes !== this.#wakes) this.#ready.push(node);
      else this.#parked.set(node, thrown);
    }
    this.#running--;
    this.#advance();
  }

  #settle(node: CompiledNode, step: Step): void {
    this.#haltOnFailure(node, step);
    let taken: string | undefined;
    if (step.status !== 'skipped') {
      const value = step.error ? { error: { ...step.error } } : (step.value ?? null);
      this.#values[node.id] = value;
      if (node.isEntry) this.#values.input = value;
      taken = step.error ? errorPort.id : (step.port ?? mainPort.id);
    }
    for (const { port, to } of node.exits) {
      if (port === taken) this.#isReached[to.index] = true;
      if (--(this.#unsettled[to.index] as number) === 0) this.#ready.push(to);
    }
  }

  #haltOnFailure(node: CompiledNode, step: Step | undefined): void {
    if (step?.error && !node.catchesErrors) this.#run.fail({ ...step.error, node: node.id });
  }
}
