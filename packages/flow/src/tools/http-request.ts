import { z } from 'zod';
import { anyJson, asText, isJsonObject, type JsonObject } from '../json/json.ts';
import { defineTool } from './tool-spec.ts';

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

/** The author's `Content-Type`, in lower case; else a guess from how the body's text begins. */
export function textBodyFormat({ headers, body }: JsonObject): string {
  const declared = Object.entries(isJsonObject(headers) ? headers : {}).find(([name]) => /^content-type$/i.test(name));
  if (declared) return asText(declared[1]).toLowerCase();
  if (/^\s*(\{\s*"|\[\s*["{])/.test(asText(body))) return 'json';
  return /^\s*</.test(asText(body)) ? 'xml' : 'text';
}

/** Whether the body is text with data written into it, rather than an object or one whole value. */
function splicesText({ body }: JsonObject): boolean {
  return typeof body === 'string' && body.includes('{{') && !/^\{\{((?!\}\}).)*\}\}$/s.test(body.trim());
}

export const httpRequest = defineTool({
  name: 'http_request',
  title: 'HTTP Request',
  description: 'Sends an HTTP request and returns the status, headers and body of the reply.',
  icon: 'globe',
  schema: z.strictObject({
    method: z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']).default('GET'),
    url: z.string().min(1).describe('An http or https URL.'),
    headers: z.record(z.string(), scalar).optional().describe('Request headers. A null one is left out.'),
    params: z
      .record(z.string(), z.union([...scalar.options, z.array(scalar)]))
      .optional()
      .describe('Query parameters. A list repeats its name, and a null one is left out.'),
    body: anyJson
      .optional()
      .describe(
        'Text and a file are sent as they are. Other values are sent as JSON, or as a form if Content-Type says so or a field is a file.',
      ),
    reply: z
      .enum(['auto', 'file'])
      .optional()
      .describe('A reply that is not text is a file. With "file", a text such as a CSV is one too.'),
  }),
  resultFields: ['status', 'headers', 'body'],
  timeout: 30,
  reaches: 'hosts',
  takes: ['secrets', 'customer'],
  example: { method: 'GET', url: 'https://example.com' },
  effect: ({ method = 'GET' }) => (method === 'GET' || method === 'HEAD' ? 'read' : 'write'),
  encodings: (fixed) => ({
    url: 'url',
    body: splicesText(fixed) && /xml|html/.test(textBodyFormat(fixed)) ? 'html' : 'value',
  }),
  check: (fixed) =>
    splicesText(fixed) && /json|form/.test(textBodyFormat(fixed))
      ? [
          {
            path: ['body'],
            detail:
              'Data written into JSON or form text could break out of its place. Give the body as an object, such as {"name": "{{ input.name }}"}, and it is encoded after filling.',
          },
        ]
      : [],
  summary: ({ method = 'GET', url }) => `${asText(method)} ${asText(url).replace(/^https?:\/\//, '')}`.trim(),
});
