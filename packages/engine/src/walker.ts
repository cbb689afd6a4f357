import {
  errorPort,
  limits,
  mainPort,
  type Step,
  toBridleError,
  YIELD_MILLISECONDS,
  yieldToEventLoop,
} from '@bridle/flow';
import { Parked } from '@bridle/tools';
import type { CompiledNode } from './program.ts';
import type { RunContext, Values } from './run-context.ts';
import { evaluateStep, runStep } from './run-step.ts';
import type { StepGroup } from './step-group.ts';

const LONGEST_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** What a walk needs of its run, beyond what its steps do. */
export interface WalkedRun extends RunContext {
  /** The walks that are under way: the flow's, and those inside its steps. */
  readonly walkers: Set<Walker>;
  stopAt(limit: 'runSteps'): void;
}

/**
 * One walk over a graph: a flow's, or a container's body. An edge ends up taken or skipped. A node runs when all its
 * incoming edges have settled and one was taken; otherwise it is skipped, and so are its edges. A step that the journal
 * has is not run again, so resuming a run is just another walk.
 */
export class Walker {
  readonly #run: WalkedRun;
  readonly #group: StepGroup;
  readonly #values: Values;
  /** By node: how many incoming edges have not settled, and whether one was taken. */
  readonly #unsettled: number[];
  readonly #isReached: boolean[];
  readonly #ready: CompiledNode[];
  readonly #parked = new Map<CompiledNode, Parked>();
  readonly #done = Promise.withResolvers<Parked | undefined>();
  readonly #waiting: CompiledNode[] = [];
  #executing = 0;
  #timer: NodeJS.Timeout | undefined;
  #running = 0;
  #wakes = 0;

  constructor(run: WalkedRun, group: StepGroup, nodes: readonly CompiledNode[], values: Values) {
    this.#run = run;
    this.#group = group;
    this.#values = values;
    this.#unsettled = nodes.map((node) => node.incomingEdges);
    this.#isReached = nodes.map((node) => node.startsWalk);
    this.#ready = nodes.filter((node) => node.incomingEdges === 0);
    // After a crash, a failure or an output that had been recorded must count before anything new starts.
    const { steps } = run.log.state;
    if (steps.size > 0) for (const node of nodes) this.#takeNote(node, steps.get(group.keyPrefix + node.id));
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
    const group = this.#group;
    this.#visitReady();

    clearTimeout(this.#timer);
    const wait = this.#parked.size > 0 && !group.isHalted ? Parked.earliest(this.#parked.values()) : undefined;
    if (this.#running === 0) {
      this.#run.walkers.delete(this);
      this.#done.resolve(wait);
      return;
    }
    this.#run.walkers.add(this);
    if (wait?.until === undefined) return;
    this.#timer = setTimeout(() => this.wake(), Math.min(wait.until - Date.now(), LONGEST_TIMER_MILLISECONDS));
  }

  /** Nodes that only compute run one after another, until it is time to yield to the event loop. */
  #visitReady(): void {
    const group = this.#group;
    const yieldsAt = Date.now() + YIELD_MILLISECONDS;
    let visited = 0;
    while (visited < this.#ready.length && !group.isHalted) {
      this.#visit(this.#ready[visited++] as CompiledNode);
      if (this.#run.log.recordedAt < yieldsAt || visited === this.#ready.length) continue;
      this.#ready.splice(0, visited);
      this.#running++;
      void yieldToEventLoop().then(() => this.#finishOne());
      return;
    }
    this.#ready.length = 0;
  }

  #finishOne(): void {
    this.#running--;
    this.#advance();
  }

  #visit(node: CompiledNode): void {
    const group = this.#group;
    const { log, services } = this.#run;
    const name = group.nameOf(node.id);
    if (log.state.steps.size >= services.limits.runSteps && !log.state.steps.has(name.key)) {
      this.#run.stopAt('runSteps');
      return;
    }
    const isWanted = this.#isReached[node.index] && (group.within || log.state.focus?.includes(node.id) !== false);
    if (!isWanted && !log.state.steps.has(name.key)) log.record({ type: 'step.skipped', ...name });
    const recorded = log.state.steps.get(name.key);
    const step = recorded?.end === undefined ? evaluateStep(this.#run, group, node, name, this.#values) : recorded;
    if (step) {
      // A retry keeps a write so that it is not sent again, and may then take a path that does not lead to it.
      const isPassedBy = step.isReused && !this.#isReached[node.index] && !log.state.focus;
      this.#settle(node, isPassedBy ? { ...step, status: 'skipped' } : step);
      return;
    }
    this.#running++;
    if (this.#executing < limits.concurrentSteps) void this.#executeFrom(node);
    else this.#waiting.push(node);
  }

  /** Executes a node, and then those that wait for a place. */
  async #executeFrom(first: CompiledNode): Promise<void> {
    this.#executing++;
    for (let node: CompiledNode | undefined = first; node; node = this.#waiting.shift()) await this.#execute(node);
    this.#executing--;
  }

  async #execute(node: CompiledNode): Promise<void> {
    const group = this.#group;
    const wakes = this.#wakes;
    // #advance must not be entered twice.
    await undefined;
    while (this.#run.yielder.isDue) await this.#run.yielder.yield();
    try {
      if (!group.isHalted)
        this.#settle(node, await runStep(this.#run, group, node, group.nameOf(node.id), this.#values));
    } catch (thrown) {
      if (!(thrown instanceof Parked)) {
        if (!group.isHalted) group.fail({ ...toBridleError(thrown).toJSON(), node: node.id });
      } else if (wakes === this.#wakes) this.#parked.set(node, thrown);
      // An answer that came while the step was still busy has not been seen yet.
      else this.#ready.push(node);
    }
    this.#finishOne();
  }

  #settle(node: CompiledNode, step: Step): void {
    this.#takeNote(node, step);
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

  #takeNote(node: CompiledNode, step: Step | undefined): void {
    if (step?.responds !== undefined) this.#group.frame.response = step;
    if (step?.error && !node.catchesErrors) this.#group.fail({ ...step.error, node: node.id });
  }
}
