import type { Exchange, Scope } from './handler.ts';

/** An answer that stays open, and counts against the bounds on streams while it does. */
export interface OpenStream {
  /** Aborts when the caller hangs up or the response ends. */
  signal: AbortSignal;
  /** Says how many bytes now wait for the reader. False if the workspace's readers have left too many untaken. */
  hold(bytes: number): boolean;
}

type StreamRequest = Exchange & Pick<Scope, 'principal'>;

/** Less than this fits in the connection's own buffer, and is never refused. */
const SMALL_BYTES = 64 * 1024;

/** One for all streams: making it, with its stack, is much of what a short one costs. */
const closed = new DOMException('The stream has closed.', 'AbortError');

/** Takes a place among the open streams, or refuses the request. */
export function openStream({ services, principal, incoming: { socket }, outgoing }: StreamRequest): OpenStream {
  const { streams, streamData } = services.load;
  const owner = principal.workspace;
  streams.assertCapacity(owner);
  streamData.assertCapacity(owner);
  streams.add(owner, 1);

  const controller = new AbortController();
  const { signal } = controller;
  let held = 0;
  function hold(bytes: number): boolean {
    streamData.add(owner, -held);
    const fits = !signal.aborted && (bytes < SMALL_BYTES || streamData.hasCapacity(owner));
    held = fits ? bytes : 0;
    streamData.add(owner, held);
    return fits;
  }
  function close(): void {
    if (signal.aborted) return;
    socket.off('close', close);
    streams.add(owner, -1);
    hold(0);
    controller.abort(closed);
  }
  outgoing.once('close', close);
  // A pipelined response that never began does not close.
  socket.once('close', close);
  if (outgoing.closed || socket.destroyed) close();
  return { signal, hold };
}
