import { type ApiTool, BridleError, type FilledRequest, type Json, type JsonObject } from '@bridle/flow';
import { checkStatus, replyBody } from '../http/reply.ts';
import { parseTarget } from '../http/target.ts';
import type { ToolBehaviour } from '../tool-behaviour.ts';
import { apiRequest, encodeRequest, joinedHeaders } from './api-request.ts';

function shownRequest(masked: FilledRequest): JsonObject {
  const { method, url, multipart, body } = masked;
  const content = multipart?.map(({ name, value }) => `${name}: ${value}`).join('\n') ?? body;
  return { method, url, headers: joinedHeaders(masked), ...(content !== undefined && { body: content }) };
}

/** Sends an API tool's request. Its result is the reply's body. */
export function apiBehaviour(tool: ApiTool): ToolBehaviour<JsonObject> {
  return (values, context) => {
    const { signal, idempotencyKey, checkUrl } = context;
    for (const { field, example, name } of tool.parameters)
      if (field !== undefined && example !== undefined) context.protect(`customer.${field}`, example, name);
    const request = apiRequest(tool, values, context);
    const { url, headers: implied } = parseTarget(request.url);
    checkUrl(url);
    const { headers: own, body } = encodeRequest(request);
    const headers = { accept: '*/*', ...implied, ...own, ...(idempotencyKey && { 'idempotency-key': idempotencyKey }) };

    async function send(): Promise<Json> {
      const maxRedirects = tool.followRedirects ? undefined : 0;
      const { method } = request;
      const reply = await context.egress.request({
        method,
        url,
        headers,
        body,
        signal,
        maxRedirects,
        checkRedirect: checkUrl,
      });
      const content = replyBody(reply, true);
      context.noteReply(reply.status, content);
      checkStatus(reply, context.accept, () => content);
      if (reply.status < 300 || reply.status >= 400 || reply.headers.location === undefined) return content;
      const detail = `${url.origin} answered ${reply.status} with a redirect, which this tool is not set to follow.`;
      throw new BridleError('http_redirect', detail, {
        delivery: 'answered',
        retryable: false,
        data: { status: reply.status },
      });
    }
    return Object.assign(send, { request: shownRequest(apiRequest(tool, values)) });
  };
}
