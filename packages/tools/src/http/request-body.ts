import { typeOfFile } from '@bridle/files';
import {
  type FileValue,
  type FormField,
  formFields,
  isFile,
  isJsonObject,
  type Json,
  type JsonObject,
  parseForeignJson,
} from '@bridle/flow';
import { invalidArguments } from '../failures.ts';
import { type Pieces, refuseFilesIn } from './file-body.ts';
import { jsonLines, looksLikeJsonLines } from './json-lines.ts';
import { isFormType, isJsonLinesType, isJsonType, isXmlType, mediaTypeOf } from './media-type.ts';
import { multipart, strictMultipart } from './multipart.ts';

export interface EncodedBody {
  content: string | Pieces;
  contentType: string;
}

/** Formats that JSON is not. A type that is not known may well be JSON, as `application/x-amz-json-1.1` is. */
const otherFormat = /^(multipart|image|audio|video)\/|[/+-](csv|tab-separated-values|pdf|g?zip|protobuf|msgpack|cbor)$/;

function fieldsOf(body: JsonObject): FormField[] {
  return Object.entries(body).flatMap(([name, value]) => formFields(name, value));
}

/** A field's file, or its list of files. */
function filesOf(value: Json): FileValue[] {
  const items = Array.isArray(value) ? value : [value];
  return items.every(isFile) ? items : [];
}

function multipartOf(body: JsonObject): EncodedBody {
  const parts = Object.entries(body).flatMap(([name, value]): [string, string | FileValue][] => {
    const files = filesOf(value);
    if (files.length > 0) return files.map((file) => [name, file]);
    refuseFilesIn(value, `The field "${name}"`);
    return formFields(name, value);
  });
  return multipart(parts.map(([name, value]) => ({ name, value })));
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
    if (!isFormType(mediaType)) return multipartOf(body);
    refuseFilesIn(body, 'A URL-encoded form');
    return { content: new URLSearchParams(fieldsOf(body)).toString(), contentType };
  }
  refuseFilesIn(body, 'The body');
  if (isJsonLinesType(mediaType)) {
    const start = mediaType.endsWith('json-seq') ? '\x1e' : '';
    const items = Array.isArray(body) ? body : [body];
    return { content: items.map((item) => `${start}${JSON.stringify(item)}\n`).join(''), contentType };
  }
  if (isXmlType(mediaType) || otherFormat.test(mediaType))
    throw invalidArguments(`Content-Type is ${mediaType}, so the body must be text in that format. Or send JSON.`);
  return { content: JSON.stringify(body), contentType };
}

/**
 * Text and a file go as they are. Any other value goes as JSON, or as the form or the JSON lines that `contentType` names.
 * Without one, an object with a file as a field is a multipart form.
 */
export function encodeBody(body: Json, contentType: string | undefined): EncodedBody {
  if (isFile(body)) {
    if (mediaTypeOf(contentType) !== 'multipart/form-data')
      return { content: [body], contentType: contentType ?? typeOfFile(body) };
    throw invalidArguments('A multipart form needs a name for its file. Give the body as {"file": …}.');
  }
  if (typeof body === 'string') {
    return contentType === undefined
      ? { content: body, contentType: 'text/plain; charset=utf-8' }
      : { content: checkedText(body, contentType), contentType };
  }
  const isUpload = isJsonObject(body) && Object.values(body).some((value) => filesOf(value).length > 0);
  return writeValue(body, contentType ?? (isUpload ? 'multipart/form-data' : 'application/json'));
}
