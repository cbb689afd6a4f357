import { parseJson } from '@bridle/flow';
import type { StreamItem } from '../journal/watcher.ts';
import type { Cluster } from './cluster.ts';

/** This process's side of the streams. */
export interface RelayEnd {
  /** The runs that are watched here and are not in memory here. */
  watchedAbsentRuns(): string[];
  deliver(runId: string, items: readonly StreamItem[]): void;
  /** Has a run's watchers read the journal. */
  catchUp(runId: string): void;
}

interface Relayed {
  runId: string;
  /** Absent if they are too large to send. */
  items?: Omit<StreamItem, 'event'>[];
}

const RENEW_MILLISECONDS = 5000;
const RELAYED_CHARACTERS = 32_000;

/** Carries a run's events to watchers in other processes. A message that is lost only delays them: the journal has all. */
export class Relay {
  readonly #cluster: Cluster;
  readonly #end: RelayEnd;
  /** The runs that others watch, and until when. */
  readonly #watched = new Map<string, number>();
  readonly #renewal = setInterval(() => this.#renew(), RENEW_MILLISECONDS).unref();

  constructor(cluster: Cluster, end: RelayEnd) {
    this.#cluster = cluster;
    this.#end = end;
    cluster.on<string[]>('watch', (runIds) => {
      for (const runId of runIds) this.#watched.set(runId, Date.now() + 2 * RENEW_MILLISECONDS);
    });
    cluster.on<Relayed>('events', ({ runId, items }) => {
      const parsed = items?.map((item) => ({ ...item, event: parseJson<StreamItem['event']>(item.json) }));
      if (parsed) end.deliver(runId, parsed);
      else end.catchUp(runId);
    });
  }

  has(runId: string): boolean {
    return this.#watched.has(runId);
  }

  send(runId: string, items: readonly StreamItem[]): void {
    if (!this.has(runId)) return;
    const isSmall = items.reduce((sum, { json }) => sum + json.length, 0) <= RELAYED_CHARACTERS;
    const relayed: Relayed = { runId, items: isSmall ? items.map(({ event: _, ...item }) => item) : undefined };
    this.#cluster.tell('events', relayed);
  }

  /** Asks for these runs' events, and then reads what was stored before the others knew. */
  async subscribe(runIds: string[]): Promise<void> {
    if (!this.#cluster.isShared) return;
    // The next renewal tries again.
    await this.#cluster.ask('watch', runIds).catch(() => undefined);
    for (const runId of runIds) this.#end.catchUp(runId);
  }

  close(): void {
    clearInterval(this.#renewal);
  }

  #renew(): void {
    for (const [runId, until] of this.#watched) if (until < Date.now()) this.#watched.delete(runId);
    const runIds = this.#end.watchedAbsentRuns();
    if (runIds.length > 0) void this.subscribe(runIds);
  }
}
