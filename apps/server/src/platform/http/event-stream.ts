import type { IncomingMessage } from 'node:http';
import type { StreamItem } from '@bridle/engine';
import { BridleError } from '@bridle/flow';
import type { OpenStream } from './open-stream.ts';

const HEARTBEAT_MILLISECONDS = 15_000;
const encoder = new TextEncoder();

export function lastEventId({ headers }: IncomingMessage): number {
  const id = String(headers['last-event-id'] || '0');
  if (/^\d{1,9}$/.test(id)) return Number(id);
  throw new BridleError('invalid_request', 'Last-Event-ID must be the id of an event of this run.');
}

function frame({ event, json, position }: StreamItem): string {
  // Only what is on disk has an id, so that a caller who rejoins misses nothing.
  return `${event.type === 'model.text' ? '' : `id: ${position}\n`}event: ${event.type}\ndata: ${json}\n\n`;
}

/** The frame of an event that is named by its type. */
export function typedFrame(event: { type: string }): string {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}

/** Server-sent events. If the source fails or too much is unread, the stream just ends, and the caller rejoins it. */
export function frameStream<Item>(
  stream: OpenStream,
  source: AsyncIterator<Item>,
  toFrames: (item: Item) => string,
  more?: Record<string, string>,
): Response {
  let heartbeat: NodeJS.Timeout | undefined;
  let isOpen = true;
  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        // Proxies drop a connection that stays silent.
        heartbeat = setInterval(() => {
          if (controller.desiredSize === 0) controller.enqueue(encoder.encode(':\n\n'));
        }, HEARTBEAT_MILLISECONDS);
      },
      async pull(controller) {
        stream.hold(0);
        const next = await source.next().catch(() => undefined);
        if (!isOpen) return;
        const bytes = next && !next.done ? encoder.encode(toFrames(next.value) || ':\n\n') : undefined;
        if (bytes && stream.hold(bytes.length)) {
          controller.enqueue(bytes);
          return;
        }
        clearInterval(heartbeat);
        controller.close();
      },
      cancel() {
        isOpen = false;
        clearInterval(heartbeat);
      },
    },
    // Nothing is read ahead, so a pull means that the connection has taken the last chunk.
    { highWaterMark: 0 },
  );
  const headers = {
    'content-type': 'text/event-stream',
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
  };
  return new Response(body, { headers: { ...headers, ...more } });
}

export function eventStream(stream: OpenStream, batches: AsyncIterator<StreamItem[]>, runId: string): Response {
  return frameStream(stream, batches, (items) => items.map(frame).join(''), { 'bridle-run': runId });
}
