import type { IncomingMessage, ServerResponse } from 'node:http';
import type { StreamItem } from '@bridle/engine';
import { BridleError } from '@bridle/flow';

const HEARTBEAT_MILLISECONDS = 15_000;
const encoder = new TextEncoder();

export function lastEventId({ headers }: IncomingMessage): number {
  const id = String(headers['last-event-id'] || '0');
  if (/^\d{1,9}$/.test(id)) return Number(id);
  throw new BridleError('invalid_request', 'Last-Event-ID must be the id of an event of this run.');
}

/** Aborts when the caller hangs up or the response ends. */
export function whileConnected(outgoing: ServerResponse): AbortSignal {
  const controller = new AbortController();
  if (outgoing.closed) controller.abort();
  else outgoing.once('close', () => controller.abort());
  return controller.signal;
}

function frame({ event, json, position }: StreamItem): string {
  // Only what is on disk has an id, so that a caller who rejoins misses nothing.
  return `${event.type === 'model.text' ? '' : `id: ${position}\n`}event: ${event.type}\ndata: ${json}\n\n`;
}

/** Server-sent events. If the source fails, the stream just ends, and the caller rejoins it. */
export function frameStream<Item>(
  source: AsyncIterator<Item>,
  toFrames: (item: Item) => string,
  more: Record<string, string>,
): Response {
  let heartbeat: NodeJS.Timeout | undefined;
  let isOpen = true;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      // Proxies drop a connection that stays silent.
      heartbeat = setInterval(() => controller.enqueue(encoder.encode(':\n\n')), HEARTBEAT_MILLISECONDS);
    },
    async pull(controller) {
      const next = await source.next().catch(() => undefined);
      if (!isOpen) return;
      if (next && !next.done) {
        controller.enqueue(encoder.encode(toFrames(next.value) || ':\n\n'));
        return;
      }
      clearInterval(heartbeat);
      controller.close();
    },
    cancel() {
      isOpen = false;
      clearInterval(heartbeat);
    },
  });
  const headers = {
    'content-type': 'text/event-stream',
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
  };
  return new Response(body, { headers: { ...headers, ...more } });
}

export function eventStream(batches: AsyncIterator<StreamItem[]>, runId: string): Response {
  return frameStream(batches, (items) => items.map(frame).join(''), { 'bridle-run': runId });
}
