import { setTimeout as sleep } from 'node:timers/promises';
import { BridleError, hasEnded, type RunState, toBridleError } from '@bridle/flow';
import { BusyMap } from './busy-map.ts';
import type { RunLog } from './journal/run-log.ts';
import { RunCapacity } from './load/run-capacity.ts';
import type { Run } from './run.ts';
import type { RunServices } from './run-context.ts';

/** A run that is under way. */
export interface LiveRun {
  run: Run;
  /** Resolves once it has ended or parked, and that is on disk. */
  rested: Promise<RunState>;
}

/** One timer checks the working time of all runs, which costs a short run nothing. */
const OVERTIME_CHECK_MILLISECONDS = 1000;

/** The runs in this process's memory. */
export class LiveRuns {
  readonly capacity: RunCapacity;
  readonly #services: RunServices;
  readonly #onRelease: (log: RunLog) => void;
  readonly #runs = new BusyMap<LiveRun>();
  readonly #overtimeCheck = setInterval(() => this.#stopOvertime(), OVERTIME_CHECK_MILLISECONDS).unref();

  constructor(services: RunServices, onRelease: (log: RunLog) => void) {
    this.#services = services;
    this.#onRelease = onRelease;
    this.capacity = new RunCapacity(services.limits);
  }

  get size(): number {
    return this.#runs.entries.size;
  }

  get(id: string): LiveRun | undefined {
    return this.#runs.get(id);
  }

  has(run: Run): boolean {
    return this.get(run.log.header.id)?.run === run;
  }

  all(): Run[] {
    return [...this.#runs.entries.values()].map(({ run }) => run);
  }

  drive(run: Run, isWoken: boolean = false): LiveRun {
    const { header, state } = run.log;
    this.capacity.enter(run.log, isWoken);
    run.log.countedIn = this.capacity;
    const rested = run.drive(() => {
      this.#runs.delete(header.id);
      this.capacity.leave(run.log, isWoken);
      run.log.countedIn = undefined;
      this.#onRelease(run.log);
    });
    rested.catch((error) => run.log.failure ?? this.#services.onError(error, header.id));
    const live = { run, rested };
    if (!hasEnded(state.status)) this.#runs.set(header.id, live);
    return live;
  }

  /** Stops every run where it is. Each goes on from what the journal has. */
  dropAll(error: unknown): void {
    for (const run of this.all()) run.log.abandon(toBridleError(error));
  }

  /** Gives the runs some time to rest. Those that do not are stored as they stand, for another process to resume. */
  async close(graceMilliseconds: number): Promise<void> {
    clearInterval(this.#overtimeCheck);
    this.capacity.growth.open();
    await Promise.race([this.#allRested(), sleep(graceMilliseconds, undefined, { ref: false })]);
    const stopped = new BridleError('shutting_down', 'The server is stopping. The run goes on when it is back.');
    const handOver = async ({ log }: Run): Promise<void> => {
      if (log.state.status === 'running') log.record({ type: 'run.queued' });
      await log.commit();
      log.abandon(stopped);
    };
    await Promise.allSettled(this.all().map(handOver));
    await this.#allRested();
  }

  #allRested(): Promise<unknown> {
    return Promise.allSettled([...this.#runs.entries.values()].map(({ rested }) => rested));
  }

  #stopOvertime(): void {
    const earliest = Date.now() - this.#services.limits.runSeconds * 1000;
    for (const { run } of this.#runs.entries.values()) if (run.log.worksSince < earliest) run.stopAt('runSeconds');
  }
}
