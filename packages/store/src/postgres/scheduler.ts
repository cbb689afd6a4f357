import type { RunHost, Scheduler, Timer } from '@bridle/engine';
import { Alarm } from '@bridle/engine/for-stores';
import { toBridleError } from '@bridle/flow';
import { sql } from 'kysely';
import type { PgBoss } from 'pg-boss';
import type { Database } from '../tables.ts';
import type { PostgresCluster } from './cluster.ts';
import { type DueRun, jobOf, RUNS, TIMERS } from './jobs.ts';
import { queueRuns } from './queue-runs.ts';
import { countQueued, endLapsedLeases, releaseDropped, releaseOrphans } from './takeover.ts';

const polling = { pollingIntervalSeconds: 0.5, batchSize: 100, burstWhenBatchFull: true };
const LATER_MILLISECONDS = 1000;
/** A commit that was given up on may still arrive, and name this process as its run's holder. */
const LATE_COMMIT_MILLISECONDS = 120_000;
/** Gathers the news of many queued runs into one fetch. */
const NUDGE_MILLISECONDS = 10;
/** Runs that are loaded together share their commit. Half the pool is left to the routes. */
const LOADED_AT_ONCE = 4;
/** How often runs that have lost their jobs are looked for. */
const LOST_JOBS_MILLISECONDS = 10 * 60_000;

/** Shares due runs and timers among processes, as pg-boss jobs. A job may come twice or late; the run's row decides. */
export class JobScheduler implements Scheduler {
  readonly #database: Database;
  readonly #boss: PgBoss;
  readonly #cluster: PostgresCluster;
  readonly #onError: (error: unknown, runId?: string) => void;
  readonly #timers = new Map<string, () => Promise<void>>();
  readonly #nextCheck = new Alarm(() => void this.#check());
  readonly #nudge = new Alarm(() => {
    this.#cluster.tell('jobs', null);
    this.#fetchNow();
  });
  #host: RunHost | undefined;
  #worker = '';
  #seeksDroppedUntil = 0;
  #seeksLostJobsAt = 0;

  constructor(database: Database, boss: PgBoss, cluster: PostgresCluster, onError: (error: unknown) => void) {
    this.#database = database;
    this.#boss = boss;
    this.#cluster = cluster;
    this.#onError = onError;
    cluster.on('jobs', () => this.#fetchNow());
  }

  async start(host: RunHost): Promise<void> {
    this.#host = host;
    this.#worker = await this.#boss.work<DueRun>(RUNS, polling, (jobs) =>
      this.#wakeAll(
        host,
        jobs.map(({ data }) => data),
      ),
    );
    await this.#boss.work<{ name: string }>(TIMERS, polling, async (jobs) => {
      for (const name of new Set(jobs.map(({ data }) => data.name))) void this.#timers.get(name)?.();
    });
    await this.#check();
  }

  /** Its job went into the same commit. Those of a later time are found by polling. */
  releaseRun(wakesAt: number | undefined): void {
    if (wakesAt !== undefined && wakesAt <= Date.now()) this.#nudge.ringBy(Date.now() + NUDGE_MILLISECONDS);
  }

  recoverRuns(): void {
    this.#seeksDroppedUntil = Date.now() + LATE_COMMIT_MILLISECONDS;
  }

  createTimer(name: string, ring: () => Promise<void>): Timer {
    let setFor = 0;
    this.#timers.set(name, () => {
      setFor = 0;
      return ring();
    });
    // Only if the job cannot be stored does this process keep the time itself.
    const fallback = new Alarm(() => void this.#timers.get(name)?.());
    return {
      ringBy: (time) => {
        if (time >= setFor && setFor > Date.now()) return;
        setFor = time;
        const options = { startAfter: new Date(time), singletonKey: `${name}/${Math.ceil(time / 250)}` };
        this.#boss.send(TIMERS, { name }, options).catch(() => fallback.ringBy(time));
      },
      clear: () => fallback.clear(),
    };
  }

  async close(): Promise<void> {
    this.#host = undefined;
    this.#nextCheck.clear();
    await Promise.all([RUNS, TIMERS].map((queue) => this.#boss.offWork(queue, { wait: true })));
  }

  #fetchNow(): void {
    if (this.#host) this.#boss.notifyWorker(this.#worker);
  }

  async #check(): Promise<void> {
    const host = this.#host;
    if (!host) return;
    const hadDropped = Date.now() < this.#seeksDroppedUntil;
    try {
      await this.#cluster.endStalledTransactions();
      // A dead process may have stored work, and not the timer for it.
      if (await endLapsedLeases(this.#database)) for (const ring of this.#timers.values()) void ring();
      if (await releaseOrphans(this.#database, this.#boss)) this.releaseRun(0);
      if (hadDropped && (await releaseDropped(this.#database, this.#boss, this.#cluster.self, host.holdsRun)))
        this.releaseRun(0);
      await this.#replaceLostJobs();
      host.countQueued(await countQueued(this.#database));
    } catch (error) {
      if (hadDropped) this.recoverRuns();
      if (this.#host) this.#onError(error);
    }
    this.#nextCheck.ringBy(Date.now() + this.#cluster.lease.beatMilliseconds);
  }

  /** Also those that are due before the next look, so that they wake on time. */
  async #replaceLostJobs(): Promise<void> {
    if (Date.now() < this.#seeksLostJobsAt) return;
    const next = Date.now() + LOST_JOBS_MILLISECONDS;
    if ((await queueRuns(this.#database, this.#boss, next)) > 0) this.releaseRun(0);
    this.#seeksLostJobsAt = next;
  }

  /** A job is done once its run is claimed. From then on the process's lease stands for it. */
  async #wakeAll(host: RunHost, runs: DueRun[]): Promise<void> {
    const unclaimed = await this.#database
      .selectFrom('runs')
      .select(['id', 'wakes_at'])
      .where('id', '=', sql<string>`any(${runs.map(({ id }) => id)})`)
      .where('holder', 'is', null)
      .execute();
    const dueAt = new Map(unclaimed.map(({ id, wakes_at }) => [id, wakes_at]));
    const later: DueRun[] = [];
    const claims: Promise<unknown>[] = [];
    const wake = async (run: DueRun): Promise<void> => {
      const failed = (error: unknown): undefined => {
        if (!['conflict', 'shutting_down'].includes(toBridleError(error).code)) this.#onError(error, run.id);
        later.push(run);
      };
      const woken = host.hasCapacity(run.owner) ? await host.wakeRun(run.id).catch(failed) : 'later';
      if (woken === 'later') later.push(run);
      else if (woken) claims.push(woken.claimed().catch(failed));
    };
    const due = runs.filter(({ id, wakesAt }) => dueAt.get(id) === wakesAt);
    while (due.length > 0) await Promise.all(due.splice(0, LOADED_AT_ONCE).map(wake));
    await Promise.all(claims);
    const jobs = later.map((run) => jobOf(run, Date.now() + LATER_MILLISECONDS));
    if (jobs.length > 0) await this.#boss.insert(RUNS, jobs);
  }
}
