import { BridleError, type TextEvent } from '@bridle/flow';
import type { Journal } from './journal.ts';
import { type StreamItem, Watcher } from './watcher.ts';

export type { StreamItem };

/** Carries each run's events to whoever watches it. */
export class Streams {
  readonly #watchers = new Map<string, Set<Watcher>>();
  readonly #journal: Pick<Journal, 'load'>;

  constructor(journal: Pick<Journal, 'load'>) {
    this.#journal = journal;
  }

  has(runId: string): boolean {
    return this.#watchers.has(runId);
  }

  send(runId: string, items: readonly StreamItem[]): void {
    for (const watcher of this.#watchers.get(runId) ?? []) watcher.push(items);
  }

  fail(runId: string, error: Error): void {
    for (const watcher of this.#watchers.get(runId) ?? []) watcher.fail(error);
  }

  /** A run's events after position `after`, in batches, until it ends. It listens from this call until `signal`. */
  watch(runId: string, after: number, signal: AbortSignal, missed: TextEvent[]): AsyncGenerator<StreamItem[]> {
    if (signal.aborted) throw new BridleError('invalid_request', 'The caller hung up.');
    const watcher = new Watcher();
    const watchers = this.#watchers.getOrInsertComputed(runId, () => new Set()).add(watcher);
    const stop = (): void => {
      if (watchers.delete(watcher) && watchers.size === 0) this.#watchers.delete(runId);
      watcher.fail(signal.reason);
    };
    signal.addEventListener('abort', stop);
    return this.#read(runId, after, missed, watcher, stop);
  }

  async *#read(
    runId: string,
    after: number,
    missed: TextEvent[],
    watcher: Watcher,
    stop: () => void,
  ): AsyncGenerator<StreamItem[]> {
    let read = 0;
    let hasEnded = false;
    // A function of its own, so that the paused generator holds on to no batch.
    const nextBatch = async (isFirst: boolean): Promise<StreamItem[]> => {
      const next = isFirst ? 'behind' : await watcher.next();
      const items = next === 'behind' ? await this.#stored(runId, read, isFirst ? missed : []) : next;
      const seen = Math.max(after, read);
      read = Math.max(read, items.at(-1)?.position ?? 0);
      hasEnded = items.at(-1)?.event.type === 'run.ended';
      return items.filter(
        ({ event, position }) => position > seen || (event.type === 'model.text' && position === seen),
      );
    };
    try {
      yield await nextBatch(true);
      while (!hasEnded) yield await nextBatch(false);
    } finally {
      stop();
    }
  }

  /** What the journal has, and then the text so far of the replies that it does not have yet. */
  async #stored(runId: string, after: number, missed: TextEvent[]): Promise<StreamItem[]> {
    const events = (await this.#journal.load(runId, after))?.events ?? [];
    const items = events.map((event, index) => ({ event, json: JSON.stringify(event), position: after + index + 1 }));
    if (events.at(-1)?.type === 'run.ended') return items;
    const unanswered = missed
      .filter(({ key }) => !events.some((event) => event.type === 'model.answered' && event.key === key))
      .map((event) => ({ event, json: JSON.stringify(event), position: after + events.length }));
    return [...items, ...unanswered];
  }
}
