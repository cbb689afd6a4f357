import { parseForeignJson } from '@bridle/flow';
import { type BuiltIn, invalidArguments } from './built-in.ts';
import { checkStatus, replyBody } from './http/reply.ts';
import { encodeBody } from './http/request-body.ts';
import { requestHeaders } from './http/request-headers.ts';
import { parseTarget } from './http/target.ts';

export const httpRequest: BuiltIn<'http_request'> = async (values, context) => {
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
  const encoded = hasBody ? await encodeBody(body, headers['content-type']) : undefined;
  if (encoded) headers['content-type'] = encoded.contentType;

  return async () => {
    const request = { method, url, headers, body: encoded?.content, signal, checkRedirect: checkUrl };
    const reply = await context.egress.request(request);
    checkStatus(reply, context.accept);
    return { status: reply.status, headers: reply.headers, body: replyBody(reply) };
  };
};
