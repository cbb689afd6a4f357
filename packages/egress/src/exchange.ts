import { Readable } from 'node:stream';
import { BridleError, limits } from '@bridle/flow';
import type { Dispatcher } from 'undici';
import type { EgressReplyHead, EgressRequest } from './egress.ts';
import { aborted, networkFailure, type Stage, stageAt, tooLarge } from './failures.ts';

/** One reply, as it came: not redirected and not decompressed. */
export interface RawReply extends EgressReplyHead {
  body: Buffer | Readable;
}

/** Whether to hand a reply over at once, with its body as a stream, rather than when it is whole. */
export type ShouldStream = (status: number, headers: Record<string, string>) => boolean;

/** A longer body is streamed to a request's `takeIn`. */
const SHORT_BODY_BYTES = 64 * 1024;

type Controller = Dispatcher.DispatchController;
type ReceivedHeaders = Record<string, string | string[] | undefined>;

/** A cookie may hold a comma, so those are joined by line breaks, which no header can hold. */
function joinRepeats(headers: ReceivedHeaders): Record<string, string> {
  for (const name in headers) {
    const value = headers[name];
    if (Array.isArray(value)) headers[name] = value.join(name === 'set-cookie' ? '\n' : ', ');
  }
  return headers as Record<string, string>;
}

/** Follows one request through undici's lowest interface, which tells when it is written and needs no stream. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #outcome = Promise.withResolvers<RawReply>();
  readonly #request: EgressRequest;
  readonly #shouldStream: ShouldStream;
  readonly #chunks: Buffer[] = [];
  readonly #onAbort = (): void => this.#fail(aborted(this.#request.signal, this.#stage));
  #stage: Stage = 'connecting';
  #controller: Controller | undefined;
  #failure: BridleError | undefined;
  #stream: Readable | undefined;
  #status = 0;
  #headers: Record<string, string> = {};
  #bytes = 0;

  constructor(request: EgressRequest, shouldStream: ShouldStream) {
    this.#request = request;
    this.#shouldStream = shouldStream;
  }

  /** Sends the request, once. */
  send(dispatcher: Dispatcher): Promise<RawReply> {
    const { url, method, signal } = this.#request;
    if (signal.aborted) return Promise.reject(aborted(signal, 'connecting'));
    signal.addEventListener('abort', this.#onAbort);
    dispatcher.dispatch({ origin: url.origin, path: url.pathname + url.search, method, ...this.#content() }, this);
    return this.#outcome.promise;
  }

  #content(): Pick<Dispatcher.DispatchOptions, 'headers' | 'body'> {
    const { headers, body } = this.#request;
    if (typeof body !== 'object' || body instanceof Uint8Array) return { headers, body };
    // Heard before undici does, which would blame the network.
    const stream = Readable.from(body.open(), { objectMode: false }).on('error', (error) => {
      if (error instanceof BridleError) this.#fail(error.with({ delivery: undefined }));
    });
    return { headers: { ...headers, 'content-length': String(body.length) }, body: stream };
  }

  onRequestStart(controller: Controller): void {
    this.#controller = controller;
    // Nothing is written yet, so a request that was given up while connecting stays unsent.
    if (this.#failure) controller.abort(this.#failure);
    else this.#stage = 'sent';
  }

  onResponseStart(controller: Controller, status: number, headers: ReceivedHeaders): void {
    if (status < 200) return;
    this.#stage = stageAt(status);
    this.#status = status;
    this.#headers = joinRepeats(headers);
    if (this.#shouldStream(status, this.#headers)) this.#startStream(controller);
  }

  #startStream(controller: Controller): void {
    this.#stream = new Readable({
      read: () => controller.resume(),
      destroy: (error, done) => {
        controller.abort(error ?? new Error('the reader stopped'));
        done(error);
      },
    });
    // A failure may come before anyone reads. The reader still gets it.
    this.#stream.on('error', () => {});
    for (const chunk of this.#chunks.splice(0)) this.#stream.push(chunk);
    this.#deliver(this.#stream);
  }

  onResponseData(controller: Controller, chunk: Buffer): void {
    const { url, maxBytes = limits.replyBytes } = this.#request;
    this.#bytes += chunk.length;
    if (!this.#stream && this.#request.takeIn && this.#bytes > SHORT_BODY_BYTES) this.#startStream(controller);
    if (this.#bytes > maxBytes) this.#fail(tooLarge(url, maxBytes));
    else if (!this.#stream) this.#chunks.push(chunk);
    else if (!this.#stream.push(chunk)) controller.pause();
  }

  onResponseEnd(): void {
    this.#request.signal.removeEventListener('abort', this.#onAbort);
    if (this.#stream) this.#stream.push(null);
    else this.#deliver(Buffer.concat(this.#chunks, this.#bytes));
  }

  onResponseError(_controller: Controller, error: Error): void {
    this.#fail(networkFailure(error, this.#request.url, this.#stage));
  }

  #deliver(body: Buffer | Readable): void {
    this.#outcome.resolve({ status: this.#status, headers: this.#headers, url: this.#request.url, body });
  }

  #fail(failure: BridleError): void {
    if (this.#failure) return;
    this.#failure = failure;
    this.#request.signal.removeEventListener('abort', this.#onAbort);
    this.#controller?.abort(failure);
    this.#stream?.destroy(failure);
    this.#outcome.reject(failure);
  }
}
