import { routes } from '@bridle/api';
import {
  type FlowFile,
  type FlowNode,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  mentionsFiles,
  respondsWithFile,
  startOf,
} from '@bridle/flow';
import { mediaTypeOf } from '@bridle/tools';
import { headerParameters, sharedComponents } from '../../platform/http/openapi.ts';
import { rehomed } from '../../platform/http/rehomed-schema.ts';
import { fileSchema, uploadBodies, uploadPath, withStoredFiles } from './openapi-files.ts';

const JSON_TYPE = 'application/json';
const INPUT = '#/components/schemas/Input';

/** All that is certain of a template's result. It quotes none of the template, which is not for callers. */
function shapeOf(template: Json | undefined): JsonSchema {
  if (Array.isArray(template)) return { type: 'array', items: {} };
  if (isJsonObject(template)) {
    const fixed = Object.entries(template).filter(([name]) => !name.includes('{'));
    return { type: 'object', properties: Object.fromEntries(fixed.map(([name, value]) => [name, shapeOf(value)])) };
  }
  // A lone {{ }} keeps its value's type.
  if (typeof template === 'string')
    return /^\s*\{[{%]/.test(template) && /\}\s*$/.test(template) ? {} : { type: 'string' };
  return { type: template === null ? 'null' : typeof template === 'boolean' ? 'boolean' : 'number' };
}

const parked: JsonSchema = {
  type: 'object',
  description: 'The run, which waits or was asked for with Prefer: respond-async. Read its Location until it ends.',
  properties: { id: { type: 'string' }, status: { type: 'string' }, message: { type: ['string', 'null'] } },
};

interface Answer {
  status: string;
  type: string;
  shape: JsonSchema;
}

function answerOf(flow: FlowFile, node: FlowNode): Answer {
  const { value, status: stated, type } = node.config;
  const status = typeof stated === 'number' ? String(stated) : '200';
  const own = typeof type === 'string' ? mediaTypeOf(type) : undefined;
  if (respondsWithFile(flow, node)) return { status, type: own ?? '*/*', shape: { type: 'string', format: 'binary' } };
  if (own === undefined) return { status, type: JSON_TYPE, shape: shapeOf(value) };
  // A text under a JSON type is the document, and not a string in one.
  return { status, type: own, shape: own.includes('json') ? {} : { type: 'string' } };
}

function anyShape(answers: readonly Answer[]): Json {
  const shapes = [...new Map(answers.map(({ shape }) => [JSON.stringify(shape), shape])).values()];
  return shapes.length === 1 ? (shapes[0] as Json) : { anyOf: shapes };
}

/** By status, what the respond nodes answer. One whose status is a template is listed under 200. */
function responsesOf(flow: FlowFile): JsonObject {
  const answers = flow.nodes.filter(({ kind }) => kind === 'respond').map((node) => answerOf(flow, node));
  if (answers.length === 0) answers.push({ status: '200', type: JSON_TYPE, shape: { type: 'null' } });
  answers.push({ status: '202', type: JSON_TYPE, shape: parked });
  const responses = [...Map.groupBy(answers, ({ status }) => status)].map(([status, found]): [string, Json] => {
    const description = found[0]?.shape === parked ? 'Accepted, and not finished' : 'The flow’s output';
    const content = Object.fromEntries(
      [...Map.groupBy(found, ({ type }) => type)].map(([type, alike]) => [type, { schema: anyShape(alike) }]),
    );
    return [status, /^(204|205|304)$/.test(status) ? { description } : { description, content }];
  });
  return { ...Object.fromEntries(responses), default: { $ref: '#/components/responses/Problem' } };
}

/** The OpenAPI document of one published flow's endpoint. Its webhooks are left out, since their URLs are secrets. */
export function flowOpenApiDocument(origin: string, slug: string, version: string, file: FlowFile): Json {
  const stated = startOf(file)?.config.input;
  const { $schema: _, $id: __, ...input } = isJsonObject(stated) ? stated : {};
  const { name, description } = file;
  const hasFiles = mentionsFiles(input);
  const schemas = { Input: withStoredFiles(rehomed(input, INPUT)), ...(hasFiles && { File: fileSchema }) };
  const post = {
    operationId: slug,
    summary: name,
    description,
    parameters: headerParameters(routes['POST /run/:slug']),
    requestBody: { required: true, content: { ...uploadBodies(input), [JSON_TYPE]: { schema: { $ref: INPUT } } } },
    responses: responsesOf(file),
  };
  return {
    openapi: '3.1.0',
    info: { title: name, description, version },
    servers: [{ url: origin }],
    security: [{ key: [] }],
    paths: { [`/run/${slug}`]: { post }, ...(hasFiles && { '/api/files': uploadPath }) },
    components: { ...sharedComponents(), schemas },
  } as unknown as Json;
}
