import {
  type Json,
  type JsonObject,
  type JsonSchema,
  type Part,
  percentEncode,
  type RequestPattern,
} from '@bridle/flow';
import { isBinaryType } from '../binary-types.ts';
import { convertSchema } from './convert-schema.ts';
import { invalid, isSwagger, listOf, objectOf, resolve, textOf } from './document.ts';
import type { Draft } from './draft.ts';
import { addFile, isFile } from './file-inputs.ts';
import { type Input, withheldInside } from './guess-class.ts';
import { fieldInputs, pairsOf, styleOf } from './pairs.ts';
import { allowsType, fieldsOf, itemsOf, withoutNull } from './schema-fields.ts';

type Body = Pick<RequestPattern, 'body' | 'multipart'>;

const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data';
const plainText = /^text\/|xml|yaml|graphql|ndjson|sql/i;
/** One type, where a list or a wildcard leaves a choice. */
const singleType = /^[\w.+-]+\/[\w.+-]+$/;
const json = /^(?:application|text)\/(?:[^;]*\+)?json\b|^(?:\*|application)\/\*/i;
/** The media types that we can write, best first. */
const writable = [/^application\/json\b/i, json, /^application\/x-www-form-urlencoded/i, /^multipart\/form-data/i];

/** Swagger's body and form parameters, as OpenAPI 3 would declare them. */
function swaggerBody(draft: Draft, declared: JsonObject[]): JsonObject {
  const { document, operation } = draft;
  if (operation.fields.requestBody) throw invalid('It has a “requestBody”, which Swagger 2 does not have.');
  const consumes = listOf(operation.fields.consumes ?? document.consumes).map(textOf);
  const whole = declared.find((each) => each.in === 'body');
  if (whole) {
    for (const other of declared.filter((each) => each !== whole && (each.in === 'body' || each.in === 'formData')))
      draft.leaveOut(
        { name: textOf(other.name), required: false },
        `would be a second body, beside ${textOf(whole.name)}`,
      );
    const types = consumes.length > 0 ? consumes : ['application/json'];
    return { required: whole.required === true, content: Object.fromEntries(types.map((type) => [type, whole])) };
  }
  const fields = declared.filter((each) => each.in === 'formData');
  if (fields.length === 0) return {};
  const properties = Object.fromEntries(fields.map((field) => [textOf(field.name), field]));
  const required = fields.filter((field) => field.required === true).map((field) => textOf(field.name));
  const hasFile = fields.some((field) => field.type === 'file' || objectOf(field.items).type === 'file');
  const type = hasFile || (consumes.includes(MULTIPART) && !consumes.includes(FORM)) ? MULTIPART : FORM;
  return { required: true, content: { [type]: { schema: { properties, required }, encoding: properties } } };
}

/** An object, with a parameter for each field. It goes deeper only to reach a secret or a customer's value. */
function jsonObjectParts(draft: Draft, input: Input, prefix: string): Part[] {
  if (prefix) draft.noteUnnamedFields(input);
  const items = fieldInputs(input, (key) => `${prefix}${key}`).map((field): Part[] => [
    `${JSON.stringify(field.key)}:`,
    ...(withheldInside(field, false)
      ? jsonObjectParts(draft, field, `${field.name}.`)
      : [{ parameter: draft.add(field), as: ['json' as const] }]),
  ]);
  return input.required ? ['{', { join: ',', items }, '}'] : [{ before: '{', join: ',', items, after: '}' }];
}

function formInputs(draft: Draft, schema: JsonSchema): Input[] {
  const fields = fieldInputs({ in: 'form', name: 'body', schema, required: true }, (key) => key);
  if (fields.length === 0 && schema.additionalProperties !== false) {
    draft.leaveOut({ name: 'The form', required: false }, 'names no fields');
  }
  return fields.map((field) => ({ ...field, schema: withoutNull(field.schema) }));
}

function formParts(draft: Draft, schema: JsonSchema, encodings: JsonObject): Part[] {
  const items = formInputs(draft, schema).flatMap((field): Part[][] => {
    if (isFile(field.schema)) {
      draft.leaveOut(field, 'is a file, which a URL-encoded form cannot hold');
      return [];
    }
    const encoding = objectOf(encodings[field.name]);
    const hasStyle = encoding.style !== undefined || encoding.explode !== undefined;
    const isJson = !hasStyle && (allowsType(field.schema, 'object') || json.test(textOf(encoding.contentType)));
    if (!isJson) return pairsOf(draft, field, styleOf(encoding, isSwagger(draft.document)));
    return [[`${percentEncode(field.name)}=`, { parameter: draft.add(field), as: ['json', 'url'] }]];
  });
  return [{ join: '&', items }];
}

function multipartFields(draft: Draft, schema: JsonSchema, encodings: JsonObject): NonNullable<Body['multipart']> {
  return formInputs(draft, schema).map((field) => {
    const { name } = field;
    const encoding = objectOf(encodings[name]);
    const [items] = itemsOf(field.schema);
    if (encoding.headers) draft.notes.add(`The headers of the part ${name} are left out.`);
    // A list of types or a wildcard is a choice, which plain text usually meets.
    const type = textOf(encoding.contentType);
    const typed = singleType.test(type) ? { contentType: type } : {};
    if (isFile(field.schema, type)) return { name, value: [addFile(draft, field, type)], ...typed };
    if (type && !typed.contentType && !json.test(type))
      draft.notes.add(`${name} is sent as plain text, and not as ${type}.`);
    if (allowsType(items ?? field.schema, 'object') || json.test(textOf(encoding.contentType))) {
      return { name, value: [{ parameter: draft.add(field), as: ['json'] }], contentType: 'application/json' };
    }
    if (!items) return { name, value: [{ parameter: draft.add(field), as: [] }], ...typed };
    const { explode, separator } = styleOf(encoding, isSwagger(draft.document));
    if (explode) draft.notes.add(`${name} takes one item at most: a multipart field cannot be repeated.`);
    const list = explode ? { ...field, schema: { ...field.schema, maxItems: 1 } } : field;
    return { name, value: [{ parameter: draft.add(list), as: [], separator }], ...typed };
  });
}

const isStructured = (schema: JsonSchema): boolean => allowsType(schema, 'object') || allowsType(schema, 'array');

function firstWritable(offered: string[]): string | undefined {
  return writable.map((pattern) => offered.find((each) => pattern.test(each))).find(Boolean);
}

/** A multipart form with a file is chosen over any other type, in which the same field would be text. */
function uploadType({ document }: Draft, content: JsonObject): string | undefined {
  const offered = Object.keys(content);
  const type = offered.find((each) => each.toLowerCase().startsWith(MULTIPART));
  if (!type || offered.length === 1) return undefined;
  const schema = convertSchema({ document, notes: new Set() }, resolve(document, content[type]).schema, 'body');
  return fieldsOf(schema).some((field) => isFile(field.schema)) ? type : undefined;
}

function isFileBody(type: string, schema: JsonSchema): boolean {
  if (/^multipart\//i.test(type) || type.toLowerCase().startsWith(FORM) || isStructured(schema)) return false;
  // The type counts for more than a `format: byte`, with which Xero, for one, means bare bytes.
  return isFile(schema) || (!json.test(type) && isBinaryType(type));
}

/** Where the document leaves a choice of types, the file's own is sent. */
function fileBody(draft: Draft, schema: JsonSchema, type: string, offered: string[]): Body {
  const choices = offered.filter((each) => each === type || !firstWritable([each]));
  const others = offered.filter((each) => !choices.includes(each));
  if (others.length > 0) draft.notes.add(`The body is sent as a file, and not as ${others.join(' or ')}.`);
  const isOnly = choices.length === 1 && !type.includes('*') && !json.test(type);
  const fixed = choices.find((each) => /octet-stream/i.test(each)) ?? (isOnly ? type : undefined);
  if (fixed) draft.headers.push({ name: 'Content-Type', value: [fixed] });
  const types = fixed || json.test(type) ? (fixed ?? '') : choices.join(', ');
  return { body: [addFile(draft, { in: 'body', name: 'file', schema, required: true }, types)] };
}

/** Adds the body's parameters and its `Content-Type`, and gives its pattern. */
export function bodyOf(draft: Draft, declared: JsonObject[]): Body {
  const { document, operation, notes } = draft;
  const request = isSwagger(document) ? swaggerBody(draft, declared) : resolve(document, operation.fields.requestBody);
  const content = objectOf(request.content);
  const offered = Object.keys(content);
  const type = uploadType(draft, content) ?? firstWritable(offered) ?? offered[0];
  if (type === undefined) {
    if (Object.keys(request).length > 0)
      draft.leaveOut({ name: 'The body', required: false }, 'has no “content” that names a media type');
    return {};
  }
  if (/^(?:GET|HEAD)$/.test(operation.method) && request.required !== true) {
    draft.leaveOut({ name: 'The body', required: false }, `is optional, and a ${operation.method} seldom has one`);
    return {};
  }
  const media = resolve(document, content[type] as Json);
  const describesDefaults = operation.method === 'PATCH' || /\}(?:\.\w+)?\/?$/.test(operation.path);
  const schema = convertSchema({ document, notes, describesDefaults }, media.schema, 'body');
  const whole: Input = { in: 'body', name: 'body', schema, required: true };
  const hasFields = fieldsOf(schema).length > 0;
  if (isFileBody(type, schema)) return fileBody(draft, schema, type, offered);
  const others = offered.filter((each) => each !== type);
  if (others.length > 0) notes.add(`The body is sent as ${type}, and not as ${others.join(' or ')}.`);
  if (hasFields && schema.anyOf) notes.add('The body has several forms. Their fields are offered together.');
  if (hasFields && schema.additionalProperties) notes.add('Only the body’s named fields are offered.');

  if (/^multipart\/form-data/i.test(type))
    return { multipart: multipartFields(draft, schema, objectOf(media.encoding)) };
  draft.headers.push({ name: 'Content-Type', value: [type.includes('*') ? 'application/json' : type] });
  if (type.toLowerCase().startsWith(FORM)) return { body: formParts(draft, schema, objectOf(media.encoding)) };
  if (json.test(type)) {
    if (hasFields || schema.additionalProperties === false) return { body: jsonObjectParts(draft, whole, '') };
    return { body: [{ parameter: draft.add(whole), as: ['json'] }] };
  }
  if (!plainText.test(type) || isStructured(schema))
    draft.leaveOut({ ...whole, name: 'The body' }, `is ${type}; only JSON, forms, plain text and files can be sent`);
  return { body: [{ parameter: draft.add({ ...whole, schema: { type: 'string', ...schema } }), as: [] }] };
}
