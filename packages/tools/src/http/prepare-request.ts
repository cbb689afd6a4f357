import { type BuiltInArguments, parseForeignJson } from '@bridle/flow';
import { invalidArguments } from '../failures.ts';
import type { Send, ToolContext } from '../tool-behaviour.ts';
import { checkStatus, replyBody } from './reply.ts';
import { encodeBody } from './request-body.ts';
import { requestHeaders } from './request-headers.ts';
import { parseTarget } from './target.ts';

export interface RequestPolicy {
  /** Its approver sees the whole request, and no other is sent: a redirect is the reply. Not for a call with secrets. */
  exact: boolean;
}

/** Both halves of a tool that sends the request that its arguments describe. */
export function prepareRequest(
  values: BuiltInArguments<'http_request'>,
  context: ToolContext,
  { exact }: RequestPolicy,
): Send {
  const { method, body = null } = values;
  const { signal, idempotencyKey } = context;
  const checkUrl = (url: URL): void => context.checkUrl(url);
  const { url, headers: implied } = parseTarget(values.url, values.params);
  checkUrl(url);

  const headers: Record<string, string> = { accept: '*/*', ...implied, ...requestHeaders(values.headers) };
  if (idempotencyKey) headers['idempotency-key'] ??= idempotencyKey;
  // Part of a compressed body could not be read.
  if (!headers.range) headers['accept-encoding'] ??= 'gzip, br';

  const hasBody = body !== null && body !== '';
  if (hasBody && (method === 'GET' || method === 'HEAD')) {
    throw invalidArguments(`A ${method} request cannot have a body. Use params, or another method.`);
  }
  // Text that is not JSON would reach the API as a broken document.
  if (hasBody && typeof body === 'string' && /^application\/json/i.test(headers['content-type'] ?? '')) {
    parseForeignJson(body, 'The body');
  }
  const encoded = hasBody ? encodeBody(body, headers['content-type']) : undefined;
  if (encoded) headers['content-type'] = encoded.contentType;

  const send: Send = async () => {
    const redirects = exact ? { maxRedirects: 0 } : { checkRedirect: checkUrl };
    const reply = await context.egress.request({ method, url, headers, body: encoded?.content, signal, ...redirects });
    checkStatus(reply, context.accept);
    return { status: reply.status, headers: reply.headers, body: replyBody(reply) };
  };
  if (exact) {
    const sentUrl = url.origin + url.pathname + url.search;
    send.request = { method, url: sentUrl, headers, ...(encoded && { body: encoded.content }) };
  }
  return send;
}
