import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Answer,
  BridleError,
  type Decision,
  foldEvents,
  hasEnded,
  type RunEventBody,
  type RunState,
  type Step,
} from '@bridle/flow';
import type { Credits } from '@bridle/tools';
import { assertResumable, isAttended, settleLeftTurn } from './attended.ts';
import { Budgets, type Spending } from './budgets.ts';
import type { Program } from './compile.ts';
import { decide } from './decide.ts';
import { Committer } from './journal/committer.ts';
import type { Journal, RunHeader } from './journal/journal.ts';
import { type LogServices, RunLog } from './journal/run-log.ts';
import { type StreamItem, Streams } from './journal/streams.ts';
import { RunRoom } from './load/run-room.ts';
import { Waker } from './load/waker.ts';
import { Run, type RunServices } from './run.ts';

export interface EngineServices extends RunServices {
  journal: Journal;
  credits: Credits;
  spending: Spending;
  /** Hears that a run has failed, or has begun to wait for a person. */
  onAlert(header: RunHeader): void;
  /** The flow that a stored run began with. */
  flowOf(header: RunHeader): Promise<Program>;
}

export type RunStart = Omit<Extract<RunEventBody, { type: 'run.started' }>, 'type'>;

/** A run that is under way. */
export interface LiveRun {
  run: Run;
  /** Resolves once it has ended or parked, and that is on disk. */
  rested: Promise<RunState>;
}

/** One timer checks the working time of all runs, which costs a short run nothing. */
const OVERTIME_CHECK_MILLISECONDS = 1000;

/** Starts runs, and wakes the stored ones when a person answers, a wait ends or the server starts. */
export class Engine {
  readonly budgets: Budgets;
  readonly room: RunRoom;
  readonly #services: EngineServices;
  readonly #logServices: LogServices;
  readonly #live = new Map<string, LiveRun>();
  /** For each run, the last of the changes that are lined up for it. */
  readonly #changes = new Map<string, Promise<unknown>>();
  readonly #waker: Waker;
  readonly #overtimeCheck = setInterval(() => this.#stopOvertime(), OVERTIME_CHECK_MILLISECONDS).unref();
  #isClosed = false;

  constructor(services: EngineServices) {
    this.#services = services;
    this.budgets = new Budgets(services.spending);
    this.room = new RunRoom(services.limits);
    this.#waker = new Waker({
      journal: services.journal,
      isLive: (id) => this.#live.has(id),
      hasRoom: (owner) => this.room.hasRoomToWake(owner),
      wake: (id) =>
        this.#change(id, (run) => this.#live.has(id) || !isAttended(run.log.header) || settleLeftTurn(run), 'woken'),
      onError: services.onError,
    });
    const committer = new Committer(services.journal, (error) => this.#waker.lookAfterFailure(error));
    this.#logServices = {
      committer,
      streams: new Streams(services.journal),
      credits: services.credits,
      budgets: this.budgets,
      onAlert: services.onAlert,
    };
  }

  start(header: RunHeader, flow: Program, start: RunStart, reused: readonly Step[] = []): LiveRun {
    this.#assertOpen();
    this.room.assertRoom(header.owner);
    const log = new RunLog(header, [], this.#logServices);
    log.record({ type: 'run.started', ...start });
    for (const step of reused) log.record({ type: 'step.reused', step });
    return this.#drive(new Run(log, flow, this.#services));
  }

  /** A run's state once it has ended or parked. */
  async rested(id: string): Promise<RunState> {
    const live = this.#live.get(id);
    if (live) return live.rested;
    const state = foldEvents((await this.#services.journal.load(id))?.events ?? []);
    return state.status === 'running' ? (await this.#change(id, () => true)).rested : state;
  }

  /** The outermost node that a run in memory is working on. */
  nodeUnderWay(id: string): string | undefined {
    return this.#live
      .get(id)
      ?.run.log.state.unfinished.values()
      .find(({ status }) => status === 'running')?.node;
  }

  /** The runs that are in memory. */
  liveRuns(): RunHeader[] {
    return [...this.#live.values()].map(({ run }) => run.log.header);
  }

  watch(id: string, after: number, signal: AbortSignal): AsyncGenerator<StreamItem[]> {
    // One who rejoins has had some of that text already.
    const missed = after === 0 ? this.#live.get(id)?.run.log.textSoFar() : undefined;
    return this.#logServices.streams.watch(id, after, signal, missed ?? []);
  }

  /** Resolves once the answer is on disk. Unless it is a chat turn, the run goes on by itself. */
  async decide(runId: string, questionId: string, answer: Answer & { decision: Decision }): Promise<void> {
    const { run } = await this.#change(runId, (run) => {
      const goesOn = decide(run, questionId, answer);
      if (goesOn) run.wake();
      return goesOn;
    });
    await run.log.commit();
  }

  /** Goes on with a chat turn whose proposals are all decided. */
  async resume(id: string): Promise<void> {
    const { run } = await this.#change(id, (run) => {
      assertResumable(run.log.state.status, run.log.state.steps.values());
      run.wake();
      return true;
    });
    await run.log.commit();
  }

  /** Cancels a chat turn whose person has gone, unless it is waiting for them. */
  leave(id: string): void {
    const run = this.#live.get(id)?.run;
    if (run?.log.state.status === 'running') run.cancel();
  }

  async cancel(id: string): Promise<RunState> {
    const { rested } = await this.#change(
      id,
      (run) => {
        const { status } = run.log.state;
        if (hasEnded(status))
          throw new BridleError('run_ended', `The run has already ended, with the status ${status}.`);
        run.cancel();
        return true;
      },
      'ending',
    );
    return rested;
  }

  /** Resumes the runs that a crash interrupted or whose wait is over, and sets the alarm for the next. */
  recover(): Promise<void> {
    return this.#waker.look();
  }

  /** Gives the runs some time to rest. Those that do not are stored as they stand, for the next start to resume. */
  async close(graceMilliseconds: number): Promise<void> {
    this.#isClosed = true;
    this.#waker.close();
    clearInterval(this.#overtimeCheck);
    const allRested = (): Promise<unknown> => Promise.allSettled([...this.#live.values()].map(({ rested }) => rested));
    await Promise.race([allRested(), sleep(graceMilliseconds, undefined, { ref: false })]);
    const stopped = new BridleError('shutting_down', 'The server is stopping. The run goes on when it is back.');
    await Promise.allSettled(
      [...this.#live.values()].map(({ run }) => run.log.commit().then(() => run.log.lost(stopped))),
    );
    await allRested();
  }

  #drive(run: Run, isWoken: boolean = false): LiveRun {
    const { header, state } = run.log;
    this.room.enter(run.log, isWoken);
    const rested = run.drive(() => {
      this.#live.delete(header.id);
      this.room.leave(run.log, isWoken);
      if (state.wakesAt !== undefined) this.#waker.lookBy(state.wakesAt);
      this.#waker.goOn();
    });
    rested.catch((error) => run.log.failure ?? this.#services.onError(error, header.id));
    const live = { run, rested };
    if (!hasEnded(state.status)) this.#live.set(header.id, live);
    return live;
  }

  /**
   * Changes a run, loading it if need be, and lets it go on if `change` says so. One change at a time, each on disk or
   * in a live run before the next, so a run is never loaded twice. With no room for it, a caller's change is refused.
   */
  #change(
    id: string,
    change: (run: Run) => boolean,
    cause: 'called' | 'woken' | 'ending' = 'called',
  ): Promise<LiveRun> {
    const apply = async (): Promise<LiveRun> => {
      const live = this.#live.get(id);
      const run = live?.run ?? (await this.#load(id));
      this.#assertOpen();
      if (!live && cause === 'called') this.room.assertRoom(run.log.header.owner);
      const goesOn = change(run);
      if (live || goesOn) return live ?? this.#drive(run, cause === 'woken');
      await run.log.commit();
      return { run, rested: Promise.resolve(run.log.state) };
    };
    const result = (this.#changes.get(id) ?? Promise.resolve()).then(apply, apply).finally(() => {
      if (this.#changes.get(id) === result) this.#changes.delete(id);
    });
    this.#changes.set(id, result);
    return result;
  }

  async #load(id: string): Promise<Run> {
    const stored = await this.#services.journal.load(id);
    if (!stored) throw new BridleError('not_found', `There is no run "${id}".`);
    const flow = await this.#services.flowOf(stored.header);
    return new Run(new RunLog(stored.header, stored.events, this.#logServices), flow, this.#services);
  }

  #stopOvertime(): void {
    const earliest = Date.now() - this.#services.limits.runSeconds * 1000;
    for (const { run } of this.#live.values()) if (run.log.worksSince < earliest) run.stopAt('runSeconds');
  }

  #assertOpen(): void {
    if (this.#isClosed)
      throw new BridleError('shutting_down', 'The server is stopping. Try again shortly.', { retryAfter: 5 });
  }
}
