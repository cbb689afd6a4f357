import { refusal, toBridleError } from '@bridle/flow';
import type { SandboxReply, SandboxRequest } from '@bridle/sandbox';
import { requestHeaders, transportHeaders } from '../../http/request-headers.ts';
import { parseTarget } from '../../http/target.ts';
import type { ToolContext } from '../../tool-behaviour.ts';

const methods = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

function isRead(method: string): boolean {
  return method === 'GET' || method === 'HEAD';
}

/** The code writes its own bytes, so a body that says it is gzip is not compressed for it. */
function checkCompressed(body: Uint8Array, contentEncoding = ''): void {
  if (!/gzip$/i.test(contentEncoding) || (body[0] === 0x1f && body[1] === 0x8b)) return;
  throw refusal('invalid_request', 'Content-Encoding is gzip, but the body is not. Pass it through gzip.compress.');
}

/** Carries out one Python call's requests through `egress`, within its node's limits, and records each. */
export class PythonNetwork {
  readonly #context: ToolContext<'network'>;
  readonly #mayWrite: boolean;
  readonly #requests: Promise<unknown>[] = [];
  #writes = 0;
  #unanswered: string | undefined;

  constructor(context: ToolContext<'network'>, mayWrite: boolean) {
    this.#context = context;
    this.#mayWrite = mayWrite;
  }

  send(request: SandboxRequest): Promise<SandboxReply> {
    const reply = this.#sendAndRecord(request);
    this.#requests.push(reply);
    return reply;
  }

  /** Once the call has ended: the write that may or may not have happened, if there is one. */
  async unansweredWrite(): Promise<string | undefined> {
    await Promise.allSettled(this.#requests);
    return this.#unanswered;
  }

  async #sendAndRecord(request: SandboxRequest): Promise<SandboxReply> {
    const { method } = request;
    const sent = { method, url: request.url.replace(/^(\s*\w+:\/\/)[^/?#]*@/, '$1'), start: Date.now() };
    try {
      const reply = await this.#send(request);
      this.#context.noteRequest({ ...sent, status: reply.status });
      return reply;
    } catch (thrown) {
      const { code, delivery, message } = toBridleError(thrown);
      if (!isRead(method) && (delivery === undefined || code === 'reply_too_large'))
        this.#unanswered ??= `A ${method} got no reply. ${message}`;
      this.#context.noteRequest({ ...sent, error: message });
      throw thrown;
    }
  }

  async #send({ method, body, signal, ...request }: SandboxRequest): Promise<SandboxReply> {
    const { egress, checkUrl, idempotencyKey, effect } = this.#context;
    if (!methods.includes(method)) throw refusal('invalid_method', `The method must be one of ${methods.join(', ')}.`);
    if (!isRead(method) && !this.#mayWrite) {
      throw refusal('not_a_writer', `This tool may send only GET and HEAD. Mark it as writing to send ${method}.`);
    }
    if (!isRead(method) && effect === 'write' && this.#unanswered) {
      throw refusal('no_reply', 'An earlier write of this call got no reply, so no other is sent.');
    }
    const { url, headers: implied } = parseTarget(request.url);
    checkUrl(url);
    // urllib sets the connection's headers for a socket that it does not have.
    const own = Object.entries(request.headers).filter(([name]) => !transportHeaders.has(name));
    const headers = { ...implied, ...requestHeaders(Object.fromEntries(own)) };
    if (body) checkCompressed(body, headers['content-encoding']);
    if (idempotencyKey && !isRead(method)) headers['idempotency-key'] ??= `${idempotencyKey}-${++this.#writes}`;
    // These replies go to the worker and not into the run, and a wait would hold that worker.
    const reply = await egress.request({ method, url, headers, body, signal, takeIn: undefined });
    return { ...reply, url: reply.url.href };
  }
}
