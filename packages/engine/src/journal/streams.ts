import { EventEmitter, on } from 'node:events';
import type { StreamEvent } from '@bridle/flow';
import type { Journal } from './journal.ts';

export interface StreamItem {
  event: StreamEvent;
  json: string;
  /** A stored event's number, from 1. Text, which is not stored, has that of the event before it. */
  position: number;
}

/** Carries each run's events to whoever watches it. */
export class Streams {
  readonly #emitter = new EventEmitter().setMaxListeners(0);
  readonly #journal: Journal;

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  has(runId: string): boolean {
    return this.#emitter.listenerCount(runId) > 0;
  }

  send(runId: string, items: readonly StreamItem[]): void {
    this.#emitter.emit(runId, items);
  }

  fail(runId: string, error: Error): void {
    this.#emitter.emit(runId, error);
  }

  /** A run's events after position `after`, in batches, until it ends. It listens from this call until `signal`. */
  watch(runId: string, after: number, signal: AbortSignal): AsyncGenerator<StreamItem[]> {
    const live = on(this.#emitter, runId, { signal }) as AsyncIterableIterator<[StreamItem[] | Error]>;
    return this.#read(runId, after, live);
  }

  async *#read(
    runId: string,
    after: number,
    live: AsyncIterableIterator<[StreamItem[] | Error]>,
  ): AsyncGenerator<StreamItem[]> {
    try {
      const events = (await this.#journal.load(runId))?.events ?? [];
      const seen = Math.max(after, events.length);
      yield events
        .slice(after)
        .map((event, index) => ({ event, json: JSON.stringify(event), position: after + index + 1 }));
      if (events.at(-1)?.type === 'run.ended') return;
      for await (const [items] of live) {
        if (items instanceof Error) throw items;
        yield items.filter(
          ({ event, position }) => position > seen || (event.type === 'model.text' && position === seen),
        );
        if (items.at(-1)?.event.type === 'run.ended') return;
      }
    } finally {
      await live.return?.();
    }
  }
}
