import { asText, isJsonObject, type Json, type JsonObject, type JsonSchema, readPath } from '@bridle/flow';
import { flatten } from '../endpoint/schema-example.ts';

type Content = Record<string, { schema: JsonSchema }>;

interface DescribedOperation {
  summary: string;
  description?: string;
  tags: string[];
  security?: [];
  parameters: { name: string; in: string; required?: boolean; description?: string; schema: JsonSchema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

/** As much of the server's OpenAPI document as the reference shows. */
export interface ApiDocument {
  servers: [{ url: string }];
  tags: { name: string }[];
  paths: Record<string, Record<string, DescribedOperation>>;
}

/** One field of a request or an answer. A field inside another has its whole path as its name. */
export interface FieldRow {
  name: string;
  type: string;
  required: boolean;
  description: string;
}

/** One route. */
export interface Operation {
  /** Its anchor in the page. */
  id: string;
  method: string;
  path: string;
  topic: string;
  summary: string;
  description: string | undefined;
  needsKey: boolean;
  parameters: FieldRow[];
  body: { fields: FieldRow[] } | undefined;
  answer: { status: string; mediaType: string | undefined; fields: FieldRow[] };
  /** All that a search looks in, in lower case. */
  words: string;
}

const MAX_DEPTH = 3;

function alternativesOf(schema: JsonSchema): JsonSchema[] | undefined {
  const alternatives = schema.anyOf ?? schema.oneOf;
  return Array.isArray(alternatives) ? alternatives.filter(isJsonObject) : undefined;
}

function typeName(schema: Json | undefined): string {
  if (!isJsonObject(schema)) return 'any';
  const values = schema.const === undefined ? schema.enum : [schema.const];
  const names = Array.isArray(values)
    ? values.map((value) => JSON.stringify(value))
    : alternativesOf(schema)?.map(typeName);
  if (names) return [...new Set(names)].join(' | ');
  if (schema.type === 'array') return `list of ${typeName(schema.items)}`;
  return [schema.format ?? schema.type ?? (schema.$ref ? 'object' : 'any')].flat().join(' | ');
}

function rowOf(name: string, schema: JsonSchema, required: boolean, note: Json | undefined): FieldRow {
  const fallback = schema.default === undefined ? '' : ` Default: ${JSON.stringify(schema.default)}.`;
  return { name, type: typeName(schema), required, description: asText(note) + fallback };
}

/** A field that several alternatives have is listed once, with the types of all. */
function merged(alternatives: FieldRow[][]): FieldRow[] {
  const filled = alternatives.filter((rows) => rows.length > 0);
  return [...Map.groupBy(filled.flat(), ({ name }) => name).values()].map((rows) => ({
    ...(rows[0] as FieldRow),
    type: [...new Set(rows.map(({ type }) => type))].join(' | '),
    required: rows.length === filled.length && rows.every(({ required }) => required),
  }));
}

function fieldsOf(source: Json | undefined, root: JsonObject, path = '', depth = 1): FieldRow[] {
  if (!isJsonObject(source) || depth > MAX_DEPTH) return [];
  const alternatives = alternativesOf(source);
  if (alternatives) return merged(alternatives.map((one) => fieldsOf(one, root, path, depth)));
  const { items, properties, required } = flatten(source, root);
  if (items) return fieldsOf(items, root, `${path}[]`, depth);
  return Object.entries(isJsonObject(properties) ? properties : {}).flatMap(([key, field]) => {
    const name = path ? `${path}.${key}` : key;
    const isRequired = Array.isArray(required) && required.includes(key);
    const row = rowOf(name, field as JsonSchema, isRequired, readPath(field, ['description']));
    return [row, ...fieldsOf(field, root, name, depth + 1)];
  });
}

/** The manual writes a parameter as :slug, and OpenAPI as {slug}. */
function searchable(text: string): string {
  return text.toLowerCase().replace(/[{}:]/g, '');
}

function operationOf(method: string, path: string, described: DescribedOperation, root: JsonObject): Operation {
  const { summary, description, tags, security, requestBody, responses } = described;
  const [status = '', { content = {} } = {}] = Object.entries(responses)[0] ?? [];
  const [mediaType, answered] = Object.entries(content)[0] ?? [];
  const schema = requestBody?.content['application/json']?.schema;
  const body = schema && { fields: fieldsOf(schema, root) };
  const answer = { status, mediaType, fields: fieldsOf(answered?.schema, root) };
  const parameters = described.parameters.map(({ name, schema, required = false, ...parameter }) => {
    const row = rowOf(name, schema, required, parameter.description ?? schema.description);
    return { ...row, type: `${row.type}, in the ${parameter.in}` };
  });
  const [topic = ''] = tags;
  const names = [...parameters, ...(body?.fields ?? [])].map(({ name }) => name);
  const words = searchable([method, path, topic, summary, ...names].join(' '));
  const id = `${method}${path}`.toLowerCase().replace(/[{}]/g, '').replace(/\W/g, '-');
  return { id, method, path, topic, summary, description, needsKey: !security, parameters, body, answer, words };
}

/** Every route of the document, in the order of its topics, but for the preflights that only browsers send. */
export function operationsOf(document: ApiDocument): Operation[] {
  const all = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) =>
      operationOf(method.toUpperCase(), path, described, document as unknown as JsonObject),
    ),
  );
  return document.tags.flatMap(({ name }) => all.filter(({ topic, method }) => topic === name && method !== 'OPTIONS'));
}

/** The routes that have every word of a search. */
export function matching(operations: Operation[], search: string): Operation[] {
  const wanted = searchable(search).split(/\s+/);
  return operations.filter(({ words }) => wanted.every((word) => words.includes(word)));
}
