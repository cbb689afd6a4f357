import type { ApiTool, BridleError, FilledRequest, Json, JsonObject } from '@bridle/flow';
import { badReply } from '../../failures.ts';
import { isFromBrowser } from '../../http/browser-headers.ts';
import { fetchReply } from '../../http/fetch-reply.ts';
import { fileBody } from '../../http/file-body.ts';
import { importedBody } from '../../http/imported-body.ts';
import { checkStatus } from '../../http/reply.ts';
import { parseTarget } from '../../http/target.ts';
import { type ToolBehaviour, withNeeds } from '../../tool-behaviour.ts';
import { apiRequest, checkFiles, encodeRequest, joinedHeaders } from './api-request.ts';

function shownRequest(masked: FilledRequest): JsonObject {
  const { method, url, multipart, body } = masked;
  const content = multipart?.map(({ name, value }) => `${name}: ${value}`).join('\n') ?? body;
  return { method, url, headers: joinedHeaders(masked), ...(content !== undefined && { body: content }) };
}

const condition = /^if-(?:none-match|modified-since)$/i;

/** Whether the author asks if anything has changed. A condition that came with a browser's paste was its cache's. */
function asksWhetherChanged({ parameters }: ApiTool, { headers }: FilledRequest): boolean {
  if (!headers.some(({ name }) => condition.test(name))) return false;
  return parameters.some(({ name, class: kind }) => condition.test(name) && kind === 'ai') || !isFromBrowser(headers);
}

/** A reply of 300 to 399 says where the data is, or that the caller has it. */
function noData(origin: string, status: number): BridleError {
  const remedy = 'If the tool has a browser’s If-None-Match or If-Modified-Since header, paste its command again.';
  const error =
    status === 304
      ? badReply('http_error', `${origin} answered 304 Not Modified, and sent no data. ${remedy}`)
      : badReply(
          'http_redirect',
          `${origin} answered ${status} with a redirect, which this tool is not set to follow.`,
        );
  return error.with({ data: { status } });
}

/** Sends an API tool's request. Its result is the reply's body. */
export function apiBehaviour(tool: ApiTool): ToolBehaviour<JsonObject> {
  return withNeeds(['network', 'vault', 'files'], async (values, context) => {
    const { signal, idempotencyKey, checkUrl } = context;
    for (const { field, example, name } of tool.parameters)
      if (field !== undefined && example !== undefined) context.protect(`customer.${field}`, example, name);
    checkFiles(tool, values);
    const request = apiRequest(tool, values, context);
    const { url, headers: implied } = parseTarget(request.url);
    checkUrl(url);
    const { headers: own, body: written } = encodeRequest(request);
    const body = Array.isArray(written)
      ? await fileBody(written, own, context)
      : written && (await importedBody(written, own));
    const headers = { accept: '*/*', ...implied, ...own, ...(idempotencyKey && { 'idempotency-key': idempotencyKey }) };

    async function send(): Promise<Json> {
      const maxRedirects = tool.followRedirects ? undefined : 0;
      const sent = { method: request.method, url, headers, body, signal, maxRedirects };
      const { reply, content } = await fetchReply(sent, context, { underAnyType: true });
      context.noteReply(reply.status, content);
      checkStatus(reply, context.accept, () => content);
      const { status } = reply;
      if (status < 300 || status >= 400) return content;
      const isAnswer = status === 304 ? asksWhetherChanged(tool, request) : !reply.headers.location && content !== null;
      if (isAnswer) return content;
      throw noData(url.origin, status);
    }
    return Object.assign(send, {
      request: shownRequest(apiRequest(tool, values, undefined, context.visible)),
    });
  });
}
