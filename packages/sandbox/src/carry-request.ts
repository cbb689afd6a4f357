import { limits, toBridleError } from '@bridle/flow';
import { megabyte } from './limits.ts';
import { type Message, type RequestHead, writeMessage } from './messages.ts';
import type { PythonCall } from './sandbox.ts';

const longestTimerMs = 2 ** 31 - 1;

/** Has the host carry out a request from Python. Gives the message that answers it, also when it fails. */
export async function carryRequest(
  { head, body }: Message<RequestHead>,
  request: PythonCall['request'],
  callEnded: AbortSignal,
): Promise<Uint8Array[]> {
  if (body.length > limits.bodyBytes) {
    return writeMessage({ error: `The request's body is over the limit of ${limits.bodyBytes / megabyte} MB.` });
  }
  const timeout =
    head.timeout === null
      ? undefined
      : AbortSignal.timeout(Math.min(Math.max(Math.ceil(head.timeout * 1000), 0), longestTimerMs));
  const headers = head.headers.map(([name, value]) => [name.toLowerCase(), value] as const);
  try {
    const reply = await request({
      method: head.method.toUpperCase(),
      url: head.url,
      headers: Object.fromEntries(headers),
      body: body.length > 0 ? body : undefined,
      signal: timeout ? AbortSignal.any([callEnded, timeout]) : callEnded,
    });
    if (reply.body.length > limits.replyBytes) {
      return writeMessage({ error: `The reply is over the limit of ${limits.replyBytes / megabyte} MB.` });
    }
    return writeMessage({ status: reply.status, headers: reply.headers, url: reply.url }, reply.body);
  } catch (error) {
    if (timeout?.aborted)
      return writeMessage({ error: `The request timed out after ${head.timeout} s.`, timedOut: true });
    return writeMessage({ error: toBridleError(error).message });
  }
}
