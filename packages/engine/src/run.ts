import { BridleError, hasEnded, type Json, type Parked, type RunError, type RunState } from '@bridle/flow';
import type { Model } from '@bridle/models';
import type { Caller, Gate } from '@bridle/tools';
import type { Attempt } from './attempt.ts';
import { isAttended } from './attended.ts';
import type { CompiledFlow } from './compile.ts';
import type { Journal } from './journal/journal.ts';
import type { RunLog } from './journal/run-log.ts';
import { Walker } from './walker.ts';

/** What a run needs from the world. */
export interface RunServices {
  journal: Pick<Journal, 'earlierTurns'>;
  openGate(caller: Caller): Gate;
  /** Finds an account's model by its `PROVIDER/MODEL`. */
  models(owner: string, id: string): Promise<Model>;
  /** Hears of faults that are Bridle's own. */
  onError(error: unknown, runId?: string): void;
}

type Halt = { status: 'failed'; error: RunError } | { status: 'cancelled' };

/** A run while it is in memory. */
export class Run {
  readonly log: RunLog;
  readonly services: RunServices;
  /** The attempts that are under way. */
  readonly attempts = new Set<Attempt>();
  readonly flow: CompiledFlow;
  #gate: Gate | undefined;
  #walker: Walker | undefined;
  #halt: Halt | undefined;
  /** Whether it was woken between two passes, and so needs another. */
  #isWoken = false;

  constructor(log: RunLog, flow: CompiledFlow, services: RunServices) {
    this.log = log;
    this.services = services;
    this.flow = flow;
    log.onLost = (error) => this.#stop({ status: 'failed', error: error.toJSON() }, error, true);
  }

  get gate(): Gate {
    const { id: runId, owner, customer } = this.log.header;
    const { secrets, readsCustomerId } = this.flow;
    this.#gate ??= this.services.openGate({
      runId,
      owner,
      customer,
      secrets,
      readsCustomerId,
      isAttended: isAttended(this.log.header),
    });
    return this.#gate;
  }

  /** Once a run has failed or was cancelled, nothing new starts. */
  get isHalted(): boolean {
    return this.#halt !== undefined;
  }

  /** What failed it, from the moment that it did. */
  get error(): RunError | undefined {
    return this.#halt?.status === 'failed' ? this.#halt.error : undefined;
  }

  /** Fails the run. Its reads and waits are aborted, and its writes awaited. */
  fail(error: RunError): void {
    this.#stop({ status: 'failed', error }, new BridleError('stopped', 'Another step failed the run.'), false);
  }

  /** Aborts everything in flight. */
  cancel(): void {
    this.#stop({ status: 'cancelled' }, new BridleError('cancelled', 'The run was cancelled.'), true);
    this.wake();
  }

  /** Has the waiting steps look again. */
  wake(): void {
    if (this.#walker?.isWalking) this.#walker.wake();
    else this.#isWoken = true;
  }

  park({ until }: Parked): void {
    const { waitingMessage: message } = this.flow.entrance;
    this.log.record(isAttended(this.log.header) ? { type: 'run.parked' } : { type: 'run.parked', until, message });
  }

  /** Goes on until the run has ended or parked, and that is on disk. `onRest` is called in that very moment. */
  async drive(onRest: () => void): Promise<RunState> {
    const { log } = this;
    try {
      while (!hasEnded(log.state.status)) {
        if (log.state.status === 'waiting') log.record({ type: 'run.resumed' });
        const wait = await this.#walk();
        if (wait && !this.#halt) this.park(wait);
        else if (this.#halt) log.record({ type: 'run.ended', ...this.#halt });
        else log.record({ type: 'run.ended', status: 'succeeded', output: log.state.output });
        await log.commit();
        if (!this.#isWoken) break;
      }
      return log.state;
    } finally {
      onRest();
    }
  }

  #walk(): Promise<Parked | undefined> {
    const { header, state } = this.log;
    const values: Record<string, Json> = Object.create(null);
    values.input = state.input;
    values.run = { id: header.id, scheduledAt: null, lastSuccessAt: state.lastSuccessAt };
    values.request = { query: state.query, headers: {} };
    this.#isWoken = false;
    this.#walker = new Walker(this, this.flow.steps, values);
    return this.#walker.walk();
  }

  #stop(halt: Halt, reason: BridleError, abortsWrites: boolean): void {
    this.#halt ??= halt;
    for (const attempt of this.attempts) if (abortsWrites || !attempt.isWriting) attempt.abort(reason);
  }
}
