import type { BuiltInArguments, JsonObject } from '@bridle/flow';
import { invalidArguments } from '../failures.ts';
import type { Send, ToolContext } from '../tool-behaviour.ts';
import { fetchReply } from './fetch-reply.ts';
import { fileBody, type Pieces, shownPieces } from './file-body.ts';
import { checkStatus } from './reply.ts';
import { encodeBody } from './request-body.ts';
import { requestHeaders } from './request-headers.ts';
import { parseTarget } from './target.ts';
import { wireBody } from './wire-body.ts';

/** A request whose body is still text, and files' values. */
interface WrittenRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body: string | Pieces | undefined;
}

/** The request that a call's arguments describe. */
export function writeRequest(
  values: BuiltInArguments<'http_request'>,
  idempotencyKey: string | undefined,
): WrittenRequest {
  const { method, body = null } = values;
  const { url, headers: implied } = parseTarget(values.url, values.params);
  const headers: Record<string, string> = { accept: '*/*', ...implied, ...requestHeaders(values.headers) };
  if (idempotencyKey) headers['idempotency-key'] ??= idempotencyKey;
  // Part of a compressed body could not be read.
  if (!headers.range) headers['accept-encoding'] ??= 'gzip, br';

  const hasBody = body !== null && body !== '';
  if (hasBody && (method === 'GET' || method === 'HEAD')) {
    throw invalidArguments(`A ${method} request cannot have a body. Use params, or another method.`);
  }
  const encoded = hasBody ? encodeBody(body, headers['content-type']) : undefined;
  if (encoded) headers['content-type'] = encoded.contentType;
  return { method, url, headers, body: encoded?.content };
}

/** A request as its approver sees it. */
export function shownRequest({ method, url, headers, body }: WrittenRequest): JsonObject {
  const text = Array.isArray(body) ? shownPieces(body) : body;
  return { method, url: url.origin + url.pathname + url.search, headers, ...(text !== undefined && { body: text }) };
}

/**
 * Both halves of a tool that sends the request that its arguments describe. With `exact`, its approver sees the whole
 * request, and no other is sent: a redirect is the reply. That is not for a call with secrets.
 */
export async function prepareRequest(
  values: BuiltInArguments<'http_request'>,
  context: ToolContext<'network' | 'files'>,
  { exact }: { exact: boolean },
): Promise<Send> {
  const { signal, checkUrl } = context;
  const request = writeRequest(values, context.idempotencyKey);
  const { method, url, headers } = request;
  checkUrl(url);
  const body = Array.isArray(request.body)
    ? await fileBody(request.body, headers, context)
    : request.body && (await wireBody(request.body, headers, typeof values.body === 'string'));

  const send: Send = async () => {
    const maxRedirects = exact ? 0 : undefined;
    const asFile = values.reply === 'file';
    const { reply, content } = await fetchReply({ method, url, headers, body, signal, maxRedirects }, context, {
      asFile,
    });
    checkStatus(reply, context.accept, () => content);
    return { status: reply.status, headers: reply.headers, body: content };
  };
  if (exact) send.request = shownRequest(request);
  return send;
}
