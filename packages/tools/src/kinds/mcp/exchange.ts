import type { Egress, EgressRequest } from '@bridle/egress';
import { type BridleError, refusal, toBridleError } from '@bridle/flow';
import type { Endpoint } from './endpoint.ts';

const FAREWELL_MILLISECONDS = 3000;
const LINGER_MILLISECONDS = 1000;

/** One use of a connection. It carries the client's requests by `egress`, and notes what became of a tool's call. */
export class Exchange {
  /** Aborted when the caller gives up, or no reply can come any more. */
  readonly signal: AbortSignal;
  /** Set once a tool's call is on its way. It settles with the reply's head, or with why there is none. */
  call: Promise<BridleError | undefined> | undefined;
  /** The latest failure of the network. */
  failure: BridleError | undefined;
  /** The status and headers of the latest reply to a POST. */
  head: { status: number; headers: Record<string, string> } | undefined;
  /** The bytes that answered the call. */
  readonly chunks: Uint8Array[] = [];
  /** What a call's replies pass through. */
  takeIn: EgressRequest['takeIn'];
  readonly #egress: Egress;
  readonly #endpoint: Endpoint;
  readonly #ended = new AbortController();

  constructor(egress: Egress, endpoint: Endpoint, signal: AbortSignal) {
    this.#egress = egress;
    this.#endpoint = endpoint;
    this.signal = AbortSignal.any([signal, this.#ended.signal]);
  }

  /** Stops waiting. A reply that has just come is handed over first. */
  giveUp(): void {
    setImmediate(() => this.#ended.abort());
  }

  /** A server should end a stream after its reply. One that does not is hung up on. */
  finish(): void {
    this.chunks.length = 0;
    setTimeout(() => this.#ended.abort(), LINGER_MILLISECONDS).unref();
  }

  async fetch(target: string | URL, init: RequestInit = {}): Promise<Response> {
    const { method = 'GET' } = init;
    const url = new URL(target);
    const body = typeof init.body === 'string' ? init.body : undefined;
    const headers = { ...this.#endpoint.headers, ...Object.fromEntries(new Headers(init.headers)) };
    // A stream that broke is taken up again, but none is held open for the server's own messages.
    if (method === 'GET' && !headers['last-event-id']) return new Response(null, { status: 405 });
    const isCall = body?.includes('"method":"tools/call"') ?? false;
    const isFarewell = method === 'DELETE' || (!isCall && body?.includes('"method":"notifications/cancelled"'));
    const signal = isFarewell ? AbortSignal.timeout(FAREWELL_MILLISECONDS) : this.signal;
    const sending =
      url.origin === this.#endpoint.url.origin
        ? this.#egress.stream({ method, url, headers, body, signal, maxRedirects: 0, takeIn: this.takeIn })
        : Promise.reject(refusal('http_redirect', `The MCP server redirects to ${url.origin}. Use that address.`));
    if (isCall) this.call = sending.then(() => undefined, toBridleError);
    const reply = await sending.catch((error) => this.#fail(error, isFarewell));

    const { status } = reply;
    if (method === 'POST' && !isFarewell && (isCall || !this.call)) this.head = reply;
    if (isCall && status === 202) this.giveUp();
    const { 'set-cookie': _, ...replyHeaders } = reply.headers;
    const content = ReadableStream.from(this.#read(reply.body, isFarewell));
    return new Response([204, 205, 304].includes(status) ? null : content, { status, headers: replyHeaders });
  }

  async *#read(body: AsyncIterable<Uint8Array>, isFarewell: boolean | undefined): AsyncIterable<Uint8Array> {
    try {
      for await (const chunk of body) {
        if (this.call) this.chunks.push(chunk);
        yield chunk;
      }
    } catch (error) {
      this.#fail(error, isFarewell);
    }
  }

  #fail(error: unknown, isFarewell: boolean | undefined): never {
    if (!isFarewell && !this.signal.aborted) this.failure = toBridleError(error);
    // Taking the stream up again would only fetch the same reply.
    if (this.failure?.code === 'reply_too_large') this.giveUp();
    throw error;
  }
}
