import { STATUS_CODES } from 'node:http';
import { type EgressReply, type EgressReplyHead, retryAfterSeconds } from '@bridle/egress';
import { BridleError, type Json, tryParseJson } from '@bridle/flow';
import { declaredEncoding, isJsonType, mediaTypeOf } from './media-type.ts';

/** Undefined for bytes that are not text in the charset that they declare. */
export function losslessText({ body, headers }: EgressReply): string | undefined {
  try {
    const text = new TextDecoder(declaredEncoding(body, headers['content-type']), { fatal: true }).decode(body);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/**
 * A reply's body: null when empty, parsed when JSON, else text; and null for bytes that are not text. With
 * `underAnyType`, an object or a list is parsed whatever its content type, as a shape needs it to be.
 */
export function replyBody(reply: EgressReply, underAnyType = false): Json {
  if (reply.body.length === 0) return null;
  const text = losslessText(reply);
  return text === undefined ? null : textValue(text, reply, underAnyType);
}

export function textValue(text: string, reply: EgressReplyHead, underAnyType: boolean): Json {
  if (!isJsonType(mediaTypeOf(reply.headers['content-type'])) && !(underAnyType && /^\s*[{[]/.test(text))) return text;
  const value = tryParseJson(text);
  return value === undefined ? text : value;
}

/** The 4xx statuses that say "not now". Any other would be the answer again, unless it comes with a `Retry-After`. */
const passingStatuses = [408, 409, 423, 425, 429];

/** Throws for a status of 400 or more that the node does not accept. */
export function checkStatus(reply: EgressReply, accept: readonly number[], bodyOf: typeof replyBody = replyBody): void {
  const { status, headers, url } = reply;
  if (status < 400 || accept.includes(status)) return;
  const statusLine = `${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const retryAfter = retryAfterSeconds(headers);
  throw new BridleError('http_error', `${url.origin} answered ${statusLine}.`, {
    delivery: 'answered',
    retryable: status >= 500 || passingStatuses.includes(status) || retryAfter !== undefined,
    retryAfter,
    data: { status, body: bodyOf(reply) },
  });
}
