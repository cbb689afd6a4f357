import type { IncomingMessage } from 'node:http';
import {
  BridleError,
  type Json,
  type JsonObject,
  type JsonSchema,
  parseForeignJson,
  parseJson,
  readPath,
} from '@bridle/flow';
import { decodeBody, readBytes } from '../http/read-body.ts';

/** A form holds only text, so the input schema says which fields are numbers and booleans. */
function typed(text: string, schema: Json | undefined): Json {
  const type = readPath(schema, ['type']);
  if ((type === 'number' || type === 'integer') && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return parseJson(text);
  if (type === 'boolean' && /^(true|on|false)$/.test(text)) return text !== 'false';
  return text;
}

/** A form's or a query's fields. A repeated one is a list. */
export function formFields(entries: Iterable<[string, unknown]>, schema?: JsonSchema): JsonObject {
  const fields = [...Map.groupBy(entries, ([name]) => name)].map(([name, group]): [string, Json] => {
    const field = readPath(schema, ['properties', name]);
    const isList = group.length > 1 || readPath(field, ['type']) === 'array';
    const values = group.map(([, value]) => {
      if (typeof value === 'string') return typed(value, isList ? readPath(field, ['items']) : field);
      throw new BridleError('unsupported_body', `The field "${name}" is a file. Send its content as a text field.`);
    });
    return [name, isList ? values : (values[0] ?? '')];
  });
  return Object.fromEntries(fields);
}

/** A run's input: the body as JSON, a form or text. */
export async function readInput(incoming: IncomingMessage, schema: JsonSchema | undefined): Promise<Json> {
  const bytes = await readBytes(incoming);
  if (bytes.length === 0) return {};
  const contentType = incoming.headers['content-type'] ?? '';
  if (/^multipart\/form-data/i.test(contentType)) {
    const form = await new Response(bytes, { headers: { 'content-type': contentType } }).formData().catch(() => {
      throw new BridleError('invalid_body', 'The body is not a valid multipart form.');
    });
    return formFields(form, schema);
  }
  const text = decodeBody(bytes, contentType);
  if (/^[^;]*json/i.test(contentType)) return parseForeignJson(text, 'The body');
  const isForm = /^application\/x-www-form-urlencoded/i.test(contentType);
  // curl calls every body a form unless it is told otherwise, and no form begins with a bracket.
  if ((isForm || contentType === '') && /^\s*[{[]/.test(text)) return parseForeignJson(text, 'The body');
  if (!isForm) return text;
  // URLSearchParams would turn escapes that are not UTF-8 into U+FFFD, and say nothing.
  for (const [escapes] of text.matchAll(/(?:%[\da-f]{2})+/gi))
    decodeBody(Buffer.from(escapes.replaceAll('%', ''), 'hex'));
  return formFields(new URLSearchParams(text), schema);
}
