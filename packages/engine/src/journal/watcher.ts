import { limits, type StreamEvent, type WithRepeats } from '@bridle/flow';
import type { Recorded } from './journal-entry.ts';

export interface StreamItem {
  /** As it is stored, but `run.ended` is whole: many readers want that alone. */
  event: WithRepeats<StreamEvent>;
  json: string;
  /** A stored event's number, from 1. Text, which is not stored, has that of the event before it. */
  position: number;
}

export function streamItem(event: StreamItem['event'], position: number): StreamItem {
  return { event, json: JSON.stringify(event), position };
}

export function storedItem({ event, written = event, json }: Recorded, position: number): StreamItem {
  if (written === event || event.type !== 'run.ended') return { event: written, json, position };
  return streamItem(event, position);
}

/** What waits for one reader of a run. For a reader that falls behind nothing is kept: it must read the journal. */
export class Watcher {
  #batches: (readonly StreamItem[])[] = [];
  #characters = 0;
  #isBehind = false;
  #mustCatchUp = false;
  #failure: unknown;
  #wake: (() => void) | undefined;

  push(items: readonly StreamItem[]): void {
    if (this.#isBehind) return;
    this.#batches.push(items);
    for (const { json } of items) this.#characters += json.length;
    if (this.#wake) this.#wake();
    else if (this.#characters > limits.streamBacklogCharacters) {
      this.#isBehind = true;
      this.#batches = [];
    }
  }

  /** Has it read the journal once it has had what waits. */
  catchUp(): void {
    this.#mustCatchUp = true;
    this.#wake?.();
  }

  fail(error: unknown): void {
    this.#failure ??= error;
    this.#wake?.();
  }

  /** The next batch; or `behind`, after which it keeps again what comes. */
  async next(): Promise<readonly StreamItem[] | 'behind'> {
    if (this.#isBehind) {
      this.#isBehind = false;
      this.#characters = 0;
      return 'behind';
    }
    if (this.#batches.length === 0 && !this.#failure && !this.#mustCatchUp) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      this.#wake = undefined;
    }
    const batch = this.#batches.shift();
    if (!batch) {
      if (this.#failure) throw this.#failure;
      this.#mustCatchUp = false;
      return 'behind';
    }
    for (const { json } of batch) this.#characters -= json.length;
    return batch;
  }
}
