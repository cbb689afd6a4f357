import { EventRestorer, type StreamEvent } from '@bridle/flow';
import type { StreamItem } from './watcher.ts';

/** A run's stream, from its first event, with the large values that it repeats put back. */
export async function* wholeEvents(batches: AsyncIterable<StreamItem[]>): AsyncGenerator<StreamEvent[]> {
  const restorer = new EventRestorer();
  for await (const batch of batches)
    yield batch.map(({ event, position }) => (event.type === 'model.text' ? event : restorer.restore(event, position)));
}
