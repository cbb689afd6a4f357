import { routes } from '@bridle/api';
import { type FlowFile, isJsonObject, type Json, type JsonObject, type JsonSchema, startOf } from '@bridle/flow';
import { headerParameters, sharedComponents } from '../../platform/http/openapi.ts';
import { rehomed } from '../../platform/http/rehomed-schema.ts';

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

function json(schema: Json): JsonObject {
  return { 'application/json': { schema } };
}

const parked: JsonSchema = {
  type: 'object',
  description: 'The run, which waits or was asked for with Prefer: respond-async. Read its Location until it ends.',
  properties: { id: { type: 'string' }, status: { type: 'string' }, message: { type: ['string', 'null'] } },
};

/** By status, what the respond nodes answer. One whose status is a template is listed under 200. */
function responsesOf({ nodes }: FlowFile): JsonObject {
  const shapes = new Map<string, Map<string, JsonSchema>>();
  const add = (status: Json | undefined, shape: JsonSchema): unknown =>
    shapes
      .getOrInsert(typeof status === 'number' ? String(status) : '200', new Map())
      .set(JSON.stringify(shape), shape);
  for (const { kind, config } of nodes) if (kind === 'respond') add(config.status, shapeOf(config.value));
  if (shapes.size === 0) add(200, { type: 'null' });
  add(202, parked);
  const responses = [...shapes].map(([status, found]): [string, Json] => {
    const all = [...found.values()];
    const description = all[0] === parked ? 'Accepted, and not finished' : 'The flow’s output';
    const content = json(all.length === 1 ? (all[0] as Json) : { anyOf: all });
    return [status, /^(204|205|304)$/.test(status) ? { description } : { description, content }];
  });
  return { ...Object.fromEntries(responses), default: { $ref: '#/components/responses/Problem' } };
}

/** The OpenAPI document of one published flow's endpoint. Its webhooks are left out, since their URLs are secrets. */
export function flowOpenApiDocument(origin: string, slug: string, version: string, file: FlowFile): Json {
  const stated = startOf(file)?.config.input;
  const { $schema: _, $id: __, ...input } = isJsonObject(stated) ? stated : {};
  const { name, description } = file;
  const post = {
    operationId: slug,
    summary: name,
    description,
    parameters: headerParameters(routes['POST /run/:slug']),
    requestBody: { required: true, content: json({ $ref: INPUT }) },
    responses: responsesOf(file),
  };
  return {
    openapi: '3.1.0',
    info: { title: name, description, version },
    servers: [{ url: origin }],
    security: [{ key: [] }],
    paths: { [`/run/${slug}`]: { post } },
    components: { ...sharedComponents(), schemas: { Input: rehomed(input, INPUT) } },
  } as unknown as Json;
}
