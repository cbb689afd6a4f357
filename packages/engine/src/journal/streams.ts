import { EventEmitter, on } from 'node:events';
import { BridleError, type StreamEvent, type TextEvent } from '@bridle/flow';
import type { Journal } from './journal.ts';

export interface StreamItem {
  event: StreamEvent;
  json: string;
  /** A stored event's number, from 1. Text, which is not stored, has that of the event before it. */
  position: number;
}

/** Carries each run's events to whoever watches it. */
export class Streams {
  readonly #watchers = new Map<string, EventEmitter>();
  readonly #journal: Journal;

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  has(runId: string): boolean {
    return this.#watchers.has(runId);
  }

  send(runId: string, items: readonly StreamItem[]): void {
    this.#watchers.get(runId)?.emit('items', items);
  }

  fail(runId: string, error: Error): void {
    this.#watchers.get(runId)?.emit('error', error);
  }

  /** A run's events after position `after`, in batches, until it ends. It listens from this call until `signal`. */
  watch(runId: string, after: number, signal: AbortSignal, missed: TextEvent[]): AsyncGenerator<StreamItem[]> {
    if (signal.aborted) throw new BridleError('invalid_request', 'The caller hung up.');
    const emitter = this.#watchers.getOrInsertComputed(runId, () => {
      const created = new EventEmitter().setMaxListeners(0);
      return created.on('removeListener', () => created.listenerCount('items') || this.#watchers.delete(runId));
    });
    return this.#read(runId, after, missed, on(emitter, 'items', { signal }) as AsyncIterableIterator<[StreamItem[]]>);
  }

  async *#read(
    runId: string,
    after: number,
    missed: TextEvent[],
    live: AsyncIterableIterator<[StreamItem[]]>,
  ): AsyncGenerator<StreamItem[]> {
    try {
      const events = (await this.#journal.load(runId))?.events ?? [];
      const seen = Math.max(after, events.length);
      yield events
        .slice(after)
        .map((event, index) => ({ event, json: JSON.stringify(event), position: after + index + 1 }));
      if (events.at(-1)?.type === 'run.ended') return;
      const unanswered = missed.filter(
        ({ key }) => !events.some((event) => event.type === 'model.answered' && event.key === key),
      );
      if (unanswered.length > 0)
        yield unanswered.map((event) => ({ event, json: JSON.stringify(event), position: seen }));
      for await (const [items] of live) {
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
