import type { Egress, EgressReply, EgressRequest } from '@bridle/egress';
import { BridleError } from '@bridle/flow';
import type { FakeAnswer, FakeApi } from './fake-api.ts';

async function* deliver({ body, interrupt }: FakeAnswer, signal: AbortSignal): AsyncIterable<Uint8Array> {
  // Small chunks split lines and characters, as a network may.
  const bytes = Buffer.from(body);
  for (let start = 0; start < bytes.length; start += 7) yield bytes.subarray(start, start + 7);
  if (interrupt === 'hang' && !signal.aborted) await new Promise((end) => signal.addEventListener('abort', end));
  signal.throwIfAborted();
  if (interrupt === 'drop') throw new BridleError('network', 'The connection was lost.');
}

/** An Egress that opens no connection, so that tests can use the vendors' own addresses. */
export function memoryEgress(api: FakeApi): Egress & { sent: EgressRequest[] } {
  const sent: EgressRequest[] = [];

  const stream: Egress['stream'] = async (request) => {
    const { url, headers = {}, body = '', signal } = request;
    sent.push(request);
    const answer = await api.answer(url.pathname + url.search, headers, String(body));
    return { status: answer.status, headers: answer.headers, url, body: deliver(answer, signal) };
  };

  async function request(outbound: EgressRequest): Promise<EgressReply> {
    const reply = await stream(outbound);
    return { ...reply, body: Buffer.concat(await Array.fromAsync(reply.body)) };
  }

  return { sent, stream, request, close: async () => {} };
}
