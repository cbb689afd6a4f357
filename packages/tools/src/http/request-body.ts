import { type FormField, formFields, isJsonObject, type Json, type JsonObject, parseForeignJson } from '@bridle/flow';
import { invalidArguments } from '../failures.ts';
import { jsonLines, looksLikeJsonLines } from './json-lines.ts';
import { isFormType, isJsonLinesType, isJsonType, isXmlType, mediaTypeOf } from './media-type.ts';
import { multipart, strictMultipart } from './multipart.ts';

export interface EncodedBody {
  content: string;
  contentType: string;
}

/** Formats that JSON is not. A type that is not known may well be JSON, as `application/x-amz-json-1.1` is. */
const otherFormat = /^(multipart|image|audio|video)\/|[/+-](csv|tab-separated-values|pdf|g?zip|protobuf|msgpack|cbor)$/;

function fieldsOf(body: JsonObject): FormField[] {
  return Object.entries(body).flatMap(([name, value]) => formFields(name, value));
}

/** Refuses text that is not what its type says, which would reach the API as a broken document. */
export function checkedText(text: string, contentType: string): string {
  const mediaType = mediaTypeOf(contentType);
  if (mediaType.startsWith('multipart/')) return strictMultipart(text, contentType);
  // Elasticsearch, for one, takes lines of JSON as application/json.
  if (isJsonLinesType(mediaType) || (isJsonType(mediaType) && looksLikeJsonLines(text))) Array.from(jsonLines(text));
  else if (isJsonType(mediaType)) parseForeignJson(text, 'The body');
  else if (isXmlType(mediaType) && !/^\s*</.test(text))
    throw invalidArguments(`Content-Type is ${mediaType}, but the body is not XML.`);
  return text;
}

function writeValue(body: Json, contentType: string): EncodedBody {
  const mediaType = mediaTypeOf(contentType);
  if (isFormType(mediaType) || mediaType === 'multipart/form-data') {
    if (!isJsonObject(body)) throw invalidArguments('The body of a form must be an object of its fields.');
    if (isFormType(mediaType)) return { content: new URLSearchParams(fieldsOf(body)).toString(), contentType };
    return multipart(fieldsOf(body).map(([name, value]) => ({ name, value })));
  }
  if (isJsonLinesType(mediaType)) {
    const start = mediaType.endsWith('json-seq') ? '\x1e' : '';
    const items = Array.isArray(body) ? body : [body];
    return { content: items.map((item) => `${start}${JSON.stringify(item)}\n`).join(''), contentType };
  }
  if (isXmlType(mediaType) || otherFormat.test(mediaType))
    throw invalidArguments(`Content-Type is ${mediaType}, so the body must be text in that format. Or send JSON.`);
  return { content: JSON.stringify(body), contentType };
}

/** Text goes as it is. Any other value goes as JSON, or as the form or the JSON lines that `contentType` names. */
export function encodeBody(body: Json, contentType: string | undefined): EncodedBody {
  if (contentType === undefined) {
    return typeof body === 'string'
      ? { content: body, contentType: 'text/plain; charset=utf-8' }
      : { content: JSON.stringify(body), contentType: 'application/json' };
  }
  return typeof body === 'string'
    ? { content: checkedText(body, contentType), contentType }
    : writeValue(body, contentType);
}
