import { BridleError, type Json, type RunError, type Step, type StepName } from '@bridle/flow';
import type { CompiledFlow } from './program.ts';

/** One flow's part of a run: the run's own, or a sub-flow's. */
export interface Frame {
  flow: CompiledFlow;
  input: Json;
  /** Goes before its nodes' ids, so that they stay apart from the caller's: `lookup/`. */
  nodePrefix: string;
  depth: number;
  /** The step that set its output. */
  response?: Step;
  call?: SubFlowCall;
}

/** How a sub-flow was reached. */
export interface SubFlowCall {
  slug: string;
  step: Step;
  from: Frame;
}

/** What a group needs of a step under way: one of its own, or the one that it is inside. */
export interface RunningStep {
  readonly state: Step;
  readonly signal: AbortSignal;
  readonly isWriting: boolean;
  abort(reason: BridleError, writesToo: boolean): void;
  pauseTimeouts(): void;
  resumeTimeouts(): void;
}

/** Steps that fail together: those of the run itself, of one pass of a container, of a sub-flow, or an agent's calls. */
export class StepGroup {
  readonly frame: Frame;
  /** The step that it is inside. */
  readonly within: RunningStep | undefined;
  readonly pass: number | undefined;
  /** What the keys of its steps begin with. */
  readonly keyPrefix: string;
  readonly attempts = new Set<RunningStep>();
  failure: RunError | undefined;

  constructor(frame: Frame, within?: RunningStep, pass?: number) {
    this.frame = frame;
    this.within = within;
    this.pass = pass;
    this.keyPrefix = within ? `${within.state.key}/${pass === undefined ? '' : `${pass}/`}` : '';
  }

  /** Once it has failed, or what it is inside was stopped, nothing new starts. */
  get isHalted(): boolean {
    return this.failure !== undefined || this.within?.signal.aborted === true;
  }

  nameOf(nodeId: string): StepName {
    const node = this.frame.nodePrefix + nodeId;
    return { key: this.keyPrefix + nodeId, node, parent: this.within?.state.key, pass: this.pass };
  }

  /** Its reads and waits are aborted, and its writes awaited. */
  fail(error: RunError): void {
    if (this.failure) return;
    this.failure = error;
    this.abort(new BridleError('stopped', 'Another step failed.'), false);
  }

  abort(reason: BridleError, writesToo: boolean): void {
    for (const attempt of this.attempts) if (writesToo || !attempt.isWriting) attempt.abort(reason, writesToo);
  }
}
