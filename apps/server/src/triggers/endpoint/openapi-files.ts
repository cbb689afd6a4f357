import {
  isFileSchema,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  mapChildren,
  mapValues,
  mentionsFiles,
  takesFiles,
} from '@bridle/flow';

const FILE = '#/components/schemas/File';

/** As generators of clients know bytes, in OpenAPI 3.0's way and in 3.1's. */
const BYTES: JsonSchema = { type: 'string', format: 'binary', contentMediaType: 'application/octet-stream' };

export const fileSchema: JsonSchema = {
  type: 'object',
  description: 'A stored file, as POST /api/files answers it.',
  properties: {
    file: { type: 'string' },
    name: { type: 'string' },
    type: { type: 'string' },
    bytes: { type: 'integer' },
  },
  required: ['file', 'name', 'type', 'bytes'],
};

function replaceFiles(schema: Json, replacement: JsonSchema): Json {
  if (!isFileSchema(schema)) return mapChildren(schema, (inner) => replaceFiles(inner, replacement));
  const { type: _, format: __, ...rest } = schema as JsonSchema;
  return { ...rest, ...replacement };
}

/** An input's schema as JSON meets it, in which a file is one that was uploaded before. */
export function withStoredFiles(input: Json): Json {
  return replaceFiles(input, { $ref: FILE });
}

/** The bodies that carry an input's files themselves. A form can only hold those that are its fields. */
export function uploadBodies(input: Json): JsonObject {
  if (isFileSchema(input)) return { 'application/octet-stream': { schema: BYTES } };
  if (!isJsonObject(input) || !isJsonObject(input.properties)) return {};
  const fields = Object.values(input.properties);
  if (!fields.some(takesFiles) || !fields.every((field) => takesFiles(field) || isPlain(field))) return {};
  const properties = mapValues(input.properties, (field) => replaceFiles(field, BYTES));
  return { 'multipart/form-data': { schema: { type: 'object', properties, required: input.required ?? [] } } };
}

/** Whether a form's text can say it. */
function isPlain(field: Json): boolean {
  if (!isJsonObject(field) || mentionsFiles(field) || field.$ref || field.properties) return false;
  return field.type === 'array' ? isPlain(field.items ?? {}) : field.type !== 'object';
}

export const uploadPath: JsonObject = {
  post: {
    operationId: 'uploadFile',
    summary: 'Upload a file, to name it in a JSON input',
    parameters: [{ name: 'name', in: 'query', schema: { type: 'string' } }],
    requestBody: { required: true, content: { 'application/octet-stream': { schema: BYTES } } },
    responses: {
      201: { description: 'The file', content: { 'application/json': { schema: { $ref: FILE } } } },
      default: { $ref: '#/components/responses/Problem' },
    },
  },
};
