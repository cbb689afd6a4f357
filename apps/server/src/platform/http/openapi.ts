import { httpProblem, type Route, routes } from '@bridle/api';
import type { Json, JsonObject } from '@bridle/flow';
import { z } from 'zod';
import { rehomed } from './rehomed-schema.ts';
import { topicNames, topicOf } from './route-topics.ts';

const text = { type: 'string' };

const callers: Partial<Record<Route['permission'], string>> = {
  public: 'Needs no key.',
  admin: 'For admins.',
};

function schemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema, { io });
  return jsonSchema;
}

/** A schema in place or, if it refers to itself, a reference to where it was put among `named`. */
function placed(schema: object, named: JsonObject): object {
  if (!JSON.stringify(schema).includes('"$ref"')) return schema;
  const name = `Recursive${Object.keys(named).length + 1}`;
  const $ref = `#/components/schemas/${name}`;
  named[name] = rehomed(schema as Json, $ref);
  return { $ref };
}

export function headerParameters({ headers = {} }: Route): object[] {
  return Object.entries(headers).map(([name, description]) => ({ name, in: 'header', description, schema: text }));
}

function parameters(path: string, route: Route): object[] {
  const { query } = route;
  const queries = Object.entries((query && schemaOf(query, 'input').properties) ?? {});
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text })),
    ...queries.map(([name, schema]) => ({ name, in: 'query', schema })),
    ...headerParameters(route),
  ];
}

function operation(path: string, route: Route, named: JsonObject): object {
  const { summary, permission, body, response, status = 200, streams } = route;
  const mediaType = streams ? 'text/event-stream' : 'application/json';
  const success = response
    ? {
        [status]: {
          description: 'Success',
          content: { [mediaType]: { schema: placed(schemaOf(response, 'output'), named) } },
        },
      }
    : { 204: { description: 'Done' } };
  return {
    summary,
    description: route.takesLimitedKey ? 'A key that is limited to chosen flows may call it too.' : callers[permission],
    tags: [topicOf(path)],
    parameters: parameters(path, route),
    security: permission === 'public' ? [] : undefined,
    requestBody: body && { content: { 'application/json': { schema: placed(schemaOf(body, 'input'), named) } } },
    responses: { ...success, default: { $ref: '#/components/responses/Problem' } },
  };
}

/** The key and the error, which the API's document and each flow's have in common. */
export function sharedComponents(): object {
  const problem = { 'application/problem+json': { schema: schemaOf(httpProblem, 'output') } };
  return {
    securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
    responses: { Problem: { description: 'An error, with a stable code', content: problem } },
  };
}

function describeRoutes(): object {
  const schemas: JsonObject = {};
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries<Route>(routes)) {
    const [method = '', path = ''] = name.split(' ');
    const template = path.replace(/:(\w+)/g, '{$1}');
    paths[template] = { ...paths[template], [method.toLowerCase()]: operation(path, route, schemas) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Bridle', version: '1' },
    security: [{ key: [] }],
    tags: topicNames.map((name) => ({ name })),
    paths,
    components: { ...sharedComponents(), schemas },
  };
}

let described: object | undefined;

/** The OpenAPI document, made from the table of routes. It is made once, since anyone may ask for it. */
export function openApiDocument(origin: string): object {
  described ??= describeRoutes();
  return { ...described, servers: [{ url: origin }] };
}
