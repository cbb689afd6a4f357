import { z } from 'zod';
import { anyJson } from '../json/json.ts';
import { httpRequest } from './http-request.ts';
import { defineTool } from './tool-spec.ts';

const { url, headers, params } = httpRequest.schema.shape;

export const apiCall = defineTool({
  name: 'api_call',
  title: 'API Call',
  description:
    'Sends one HTTP request, once the user has approved it, and returns the status, headers and body of the reply. Never use a placeholder for a credential: ask the user for the real one.',
  icon: 'code-xml',
  schema: z.strictObject({
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']),
    url,
    headers: headers.unwrap().describe('Request headers, or {} for none.'),
    params: params.unwrap().describe('Query parameters, or {} for none. A list repeats its name.'),
    body: z
      .record(z.string(), anyJson)
      .describe('Sent as JSON, or as a form if Content-Type says so. POST, PUT and PATCH need one; GET takes {}.'),
  }),
  resultFields: httpRequest.resultFields,
  timeout: httpRequest.timeout,
  reaches: 'hosts',
  forChat: true,
  alwaysAsks: true,
  example: { method: 'GET', url: 'https://example.com', headers: {}, params: {}, body: {} },
  effect: httpRequest.effect,
  encodings: () => ({ url: 'url' }),
  summary: httpRequest.summary,
});
