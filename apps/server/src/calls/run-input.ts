import {
  BridleError,
  type Json,
  type JsonObject,
  type JsonSchema,
  limits,
  parseForeignJson,
  parseJson,
  readPath,
} from '@bridle/flow';
import { inOwnTurn } from '../http/own-turn.ts';
import { decodeBody } from '../http/read-body.ts';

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

/** The query of a request, as templates read it. */
export function queryOf({ url = '' }: { url?: string }): JsonObject | undefined {
  return url.includes('?') ? formFields(new URLSearchParams(url.slice(url.indexOf('?')))) : undefined;
}

function readForm(text: string): URLSearchParams {
  if (text.split('&', limits.formFields + 1).length > limits.formFields)
    throw new BridleError(
      'body_too_large',
      `The form has more than the limit of ${limits.formFields} fields. Send JSON.`,
    );
  try {
    // URLSearchParams would turn escapes that are not UTF-8 into U+FFFD, and say nothing.
    decodeURIComponent(text.replace(/%(?![\da-f]{2})/gi, '%25'));
  } catch {
    throw new BridleError('invalid_body', 'The form’s escapes are not UTF-8 text. Send UTF-8.');
  }
  return new URLSearchParams(text);
}

/** A run's input: the body as JSON, a form or text. */
export function readInput(bytes: Buffer, contentType: string, schema: JsonSchema | undefined): Json | Promise<Json> {
  return inOwnTurn(bytes.length, () => parseInput(bytes, contentType, schema));
}

function parseInput(bytes: Buffer, contentType: string, schema: JsonSchema | undefined): Json | Promise<Json> {
  if (bytes.length === 0) return {};
  if (/^multipart\/form-data/i.test(contentType)) {
    return new Response(bytes, { headers: { 'content-type': contentType } }).formData().then(
      (form) => formFields(form, schema),
      () => {
        throw new BridleError('invalid_body', 'The body is not a valid multipart form.');
      },
    );
  }
  const text = decodeBody(bytes, contentType);
  if (/^[^;]*json/i.test(contentType)) return parseForeignJson(text, 'The body');
  const isForm = /^application\/x-www-form-urlencoded/i.test(contentType);
  // curl calls every body a form unless it is told otherwise, and no form begins with a bracket, a comment or a fence.
  if ((isForm || contentType === '') && /^\s*([{[]|\/[/*]|```)/.test(text)) return parseForeignJson(text, 'The body');
  if (!isForm) return text;
  return formFields(readForm(text), schema);
}
