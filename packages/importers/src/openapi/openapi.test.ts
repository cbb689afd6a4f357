import { apiTool, fillRequest, importedText, valueText } from '@bridle/flow';
import { checkSchema, checkValue } from '@bridle/flow/schema';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftOperation } from './import-operation.ts';
import { importOperation, listOperations } from './index.ts';

const string = { type: 'string' };
const strings = { type: 'array', items: string };
const object = (properties, ...required) => ({ type: 'object', properties, required });
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const body = (schema, type = 'application/json', encoding = {}) => ({
  requestBody: { content: { [type]: { schema, encoding } } },
});

function draft(operation, { path = '/things', method = 'post', ...rest } = {}) {
  const document = {
    openapi: '3.0.3',
    servers: [{ url: 'https://api.test/v1/' }],
    paths: { [path]: { [method]: operation } },
    ...rest,
  };
  const imported = draftOperation(document, `${method} ${path}`);
  apiTool.parse(imported.tool);
  for (const { schema } of imported.tool.parameters) expect(checkSchema(schema)).toBeUndefined();
  const named = Object.fromEntries(imported.tool.parameters.map((each) => [each.name, each]));
  return { ...imported, named, fill: (values = {}) => fill(imported.tool, values) };
}

function fill(tool, values) {
  const request = fillRequest(tool, {
    base64: btoa,
    slot: (slot, each) =>
      each.class === 'fixed' ? importedText(slot, each) : valueText(slot, each, values[each.name]),
  });
  return { ...request, headers: Object.fromEntries(request.headers.map(({ name, value }) => [name, value])) };
}

describe('reading a document', () => {
  const yaml = `\uFEFFopenapi: 3.1.0
x-shared: &shared { in: query, required: true }
paths:
  /days:
    get:
      operationId: listDays
      summary: List days
      deprecated: true
      parameters:
        - { <<: *shared, name: since, schema: { type: string, const: 2024-01-31 } }
        - { <<: *shared, name: id, schema: { type: integer, enum: [9007199254740993] } }
        - { <<: *shared, name: v, schema: { type: string, enum: [2] } }
    put:
      requestBody: { content: { multipart/related: {} } }
`.replaceAll('\n', '\r\n');

  test('lists operations, with why one cannot be imported', async () => {
    expect(await listOperations('usr_test', yaml)).toEqual([
      { operation: 'listDays', method: 'GET', path: '/days', summary: 'List days', deprecated: true },
      expect.objectContaining({ operation: 'PUT /days', problem: expect.stringContaining('is multipart/related') }),
    ]);
    await expect(importOperation('usr_test', yaml, 'PUT /days')).rejects.toThrow(
      /PUT \/days cannot be imported.*multipart/,
    );
    await expect(importOperation('usr_test', yaml, 'other')).rejects.toThrow('no operation other');
  });

  test.each(['listDays', 'GET /days'])('keeps dates and large integers, by %s', async (name) => {
    const { tool } = await importOperation('usr_test', yaml, name);
    expect(fill(tool, {}).url).toBe('<HOST>/days?since=2024-01-31&id=9007199254740993&v=2');
    expect(tool).toMatchObject({ effect: 'read', description: 'List days', followRedirects: true });
  });

  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n');
  test.each([
    ['', 'empty'],
    ['https://api.test/openapi.json', 'an address'],
    ['name: x', 'not an OpenAPI document'],
    ['openapi: 4.0.0', 'OpenAPI 4.0.0'],
    ['{"openapi": "3.0.0",\n "paths": {]}', 'line 2'],
    [`a0: &a0 x\n${laughs}`, 'alias'],
    ['a: &a [*a]', 'alias'],
  ])('refuses a bad one (%#)', async (text, cause) => {
    await expect(listOperations('usr_test', text)).rejects.toMatchObject({
      code: 'invalid_openapi',
      message: expect.stringContaining(cause),
    });
  });

  test.each([
    ['other.yaml#/Pet', 'outside the document'],
    ['#/components/constructor', 'points at nothing'],
  ])('refuses the reference %s', ($ref, cause) =>
    expect(() => draft(body({ $ref }), { components: {} })).toThrow(cause),
  );
});

describe('the address', () => {
  test('takes the operation’s server with its defaults, and templates inside a segment', () => {
    const servers = [
      { url: 'https://{region}.api.test/{v}', variables: { region: { default: 'eu' }, v: { default: 2 } } },
    ];
    const { fill, named } = draft({ servers }, { path: '/calls/{Sid}.json' });
    expect(fill({ Sid: 'a/b?' }).url).toBe('https://eu.api.test/2/calls/a%2Fb%3F.json');
    expect(named.host).toMatchObject({ class: 'fixed', example: 'https://eu.api.test' });
  });

  test.each([
    ['/api/v3', '<HOST>/api/v3/things'],
    ['v1.2', '<HOST>/v1.2/things'],
    ['api.test/v1', 'https://api.test/v1/things'],
    ['https://{tenant}.api.test/v1', '<HOST>/v1/things'],
    ['https://me:word@api.test:8443', 'https://api.test:8443/things'],
  ])('with the server %s', (url, expected) => expect(draft({}, { servers: [{ url }] }).fill().url).toBe(expected));

  const point = object({ x: string, y: string });
  test.each([
    [{ schema: strings }, { q: ['a', 'b&'] }, '?q=a&q=b%26'],
    [{ schema: strings, explode: false }, { q: ['a', 'b,'] }, '?q=a,b%2C'],
    [{ schema: strings, style: 'pipeDelimited' }, { q: ['a', 'b'] }, '?q=a%7Cb'],
    [{ schema: point, style: 'deepObject' }, { q: { x: '1' } }, '?q%5Bx%5D=1'],
    [{ schema: point }, { x: '1', y: '2' }, '?x=1&y=2'],
    [{ schema: point, explode: false }, { 'q.x': '1', 'q.y': '2' }, '?q=x,1,y,2'],
    [{ content: { 'application/json': { schema: point } } }, { q: { x: '1' } }, '?q=%7B%22x%22%3A%221%22%7D'],
    [{ schema: { type: 'boolean', enum: [true] } }, {}, ''],
  ])('writes the query %j', (declared, values, query) => {
    const { fill } = draft({ parameters: [{ in: 'query', name: 'q', ...declared }] });
    expect([fill(values).url, fill().url]).toEqual([
      `https://api.test/v1/things${query}`,
      'https://api.test/v1/things',
    ]);
  });
});

test('reads Swagger 2', () => {
  const parameters = [
    { in: 'query', name: 'tags', ...strings },
    { in: 'formData', name: 'ids', ...strings, collectionFormat: 'multi', required: true },
  ];
  const swagger = { swagger: '2.0', host: 'old.test', basePath: '/v2', schemes: ['http', 'https'] };
  const security = { securityDefinitions: { login: { type: 'basic' } }, security: [{ login: [] }] };
  const { fill } = draft({ parameters, produces: ['application/json'] }, { ...swagger, ...security });
  expect(fill({ tags: ['a', 'b'], ids: ['1', '2'], user: 'me', password: 'pw' })).toMatchObject({
    url: 'https://old.test/v2/things?tags=a,b',
    headers: { Authorization: `Basic ${btoa('me:pw')}`, Accept: 'application/json' },
    body: 'ids=1&ids=2',
  });
});

describe('secrets', () => {
  const securitySchemes = {
    digest: { type: 'http', scheme: 'digest' },
    key: { type: 'apiKey', in: 'cookie', name: 'sid' },
    oauth: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: 'https://api.test/token' } } },
  };
  const components = { securitySchemes };

  test('come from the first usable alternative', () => {
    const parameters = [
      { in: 'header', name: 'authorization' },
      { in: 'cookie', name: 'theme', schema: string },
    ];
    const { fill, named, notes } = draft(
      { parameters, security: [{ digest: [] }, { key: [], oauth: ['read'] }] },
      { components },
    );
    expect(fill({ sid: 'k', Authorization: 't', theme: 'dark' }).headers).toEqual({
      Authorization: 'Bearer t',
      Cookie: 'sid=k; theme=dark',
    });
    expect(named.sid).toMatchObject({ class: 'secret', placeholder: '<API_KEY>' });
    expect(notes.join()).toContain('https://api.test/token, with the scopes read');
    expect(() => draft({ security: [{ digest: [] }] }, { components })).toThrow('digest');
    expect(draft({ security: [] }, { components, security: [{ key: [] }] }).named.sid).toBeUndefined();
  });

  test('keep no example, and an optional one needs no value', () => {
    const schema = { type: 'string', default: 'hunter2-hunter2' };
    const key = {
      in: 'query',
      name: 'api_key',
      schema,
      example: 'hunter2-hunter2',
      description: 'Like hunter2-hunter2',
    };
    const imported = draft({ parameters: [key], ...body({ type: 'array', items: object({ password: schema }) }) });
    expect(JSON.stringify(imported)).not.toContain('hunter2');
    expect(imported.named.api_key).toMatchObject({ class: 'fixed', required: false, unsure: true });
    expect(imported.fill().url).toBe('https://api.test/v1/things');
    expect(imported.named.api_key.placeholder).toBeUndefined();
    expect(imported.named.body).toMatchObject({ unsure: true, reason: expect.stringContaining('body[].password') });
  });
});

describe('bodies', () => {
  const order = object(
    { note: string, size: object({ x: string }), meta: object({ customer_id: string, tag: string }) },
    'size',
  );

  test('go deeper only to reach a customer’s value', () => {
    expect(
      draft(body(order))
        .tool.parameters.slice(1)
        .map((each) => [each.name, each.class, each.required]),
    ).toEqual([
      ['note', 'ai', false],
      ['size', 'ai', true],
      ['meta.customer_id', 'customer', false],
      ['meta.tag', 'ai', false],
    ]);
  });

  test('leave an optional personal detail to the model, as an unsure guess', () => {
    const { email, phone } = draft(body(object({ email: string, phone: string }, 'email'))).named;
    expect([email, phone]).toMatchObject([{ class: 'customer' }, { class: 'ai', field: 'phone', unsure: true }]);
  });

  test('hold exactly the values given', async () => {
    const { fill } = draft(body(order));
    const text = fc.option(fc.string({ unit: 'binary' }), { nil: undefined, freq: 2 });
    const property = fc.property(text, text, (note, tag) => {
      const expected = { note, meta: tag === undefined ? undefined : { tag } };
      expect(JSON.parse(fill({ note, 'meta.tag': tag }).body)).toEqual(expected);
    });
    await fc.assert(property, { seed: 4 });
  });

  test('can be forms, multipart or text', () => {
    const fields = object({ a: string, b: object({ x: string }), c: object({ x: string }) });
    const values = { a: '&', b: { x: '1' }, c: { x: '2' } };
    const form = draft(body(fields, 'application/x-www-form-urlencoded', { c: { style: 'deepObject' } }));
    expect(decodeURI(form.fill(values).body)).toBe('a=%26&b={"x"%3A"1"}&c[x]=2');
    expect(draft(body(fields, 'multipart/form-data')).fill({ a: '&', b: values.b }).multipart).toEqual([
      { name: 'a', value: '&' },
      { name: 'b', value: '{"x":"1"}', contentType: 'application/json' },
    ]);
    expect(draft(body(string, 'text/plain')).fill({ body: 'hi' }).body).toBe('hi');
    expect(() => draft(body(fields, 'application/xml'))).toThrow('application/xml');
  });

  test('of an update send no default', () => {
    const operation = body(object({ done: { type: 'boolean', default: false } }));
    expect(draft(operation).named.done.schema.default).toBe(false);
    const { schema, description } = draft(operation, { method: 'patch' }).named.done;
    expect([schema, description]).toEqual([{ type: 'boolean' }, 'Default: false.']);
  });
});

describe('schemas', () => {
  const convert = (schema, schemas = {}) => {
    const { named, notes } = draft(body(object({ value: schema })), { components: { schemas } });
    return { schema: named.value.schema, notes: notes.join() };
  };

  test.each([
    [
      { type: 'number', nullable: true, minimum: 0, exclusiveMinimum: true },
      { type: ['number', 'null'], exclusiveMinimum: 0 },
    ],
    [
      {
        allOf: [
          { type: 'number', maximum: 9 },
          { type: 'integer', maximum: 5 },
        ],
      },
      { type: 'integer', maximum: 5 },
    ],
    [{ anyOf: [string, { type: 'null' }] }, { type: ['string', 'null'] }],
    [{ type: 'integer', default: 'many' }, { type: 'integer' }],
    [{ type: 'object' }, { type: 'object', additionalProperties: true }],
    [
      { allOf: [object({ id: { ...string, readOnly: true } }, 'id'), object({ a: string }, 'a')] },
      { ...object({ a: string }, 'a'), additionalProperties: false },
    ],
  ])('%j', (given, expected) => expect(convert(given).schema).toEqual(expected));

  test('drop a pattern that cannot be matched in linear time', () => {
    expect(convert({ ...string, pattern: '^(a)\\1$' })).toEqual({
      schema: string,
      notes: expect.stringContaining('pattern'),
    });
  });

  test('close each alternative, with the fields that they share', () => {
    const Pet = { ...object({ name: string }), oneOf: [ref('Cat'), ref('Dog')] };
    const kind = (properties) => ({ allOf: [ref('Pet'), object(properties)] });
    const { schema } = convert(ref('Pet'), { Pet, Cat: kind({ purr: string }), Dog: kind({ bark: string }) });
    expect(checkValue(schema, { name: 'a', bark: 'b' }, 'pet')).toBeUndefined();
    expect(checkValue(schema, { purr: 'a', bark: 'b' }, 'pet')).toBeDefined();
  });

  test('are cut where they circle, and bounded where they fan out', () => {
    const { schema, notes } = convert(ref('Node'), { Node: object({ name: string, next: ref('Node') }) });
    expect(checkValue(schema, { next: { name: 'a' } }, 'node')).toBeUndefined();
    expect(notes).toContain('body.value.next.next');
    const names = Array.from({ length: 30 }, (_, index) => `S${index}`);
    const web = Object.fromEntries(
      names.map((name) => [name, object(Object.fromEntries(names.map((to) => [to, ref(to)])))]),
    );
    expect(JSON.stringify(convert(ref('S0'), web).schema).length).toBeLessThan(24_000);
  });
});

describe('long numbers', () => {
  const schemas = [
    '{"type":"integer","minimum":-9223372036854775807,"maximum":9223372036854775807}',
    '{"type":"number","maximum":99999999999999.99,"multipleOf":0.01}',
  ];
  const parameters = schemas.map(
    (schema, index) => `{"name":"p${index}","in":"query","required":true,"schema":${schema}}`,
  );
  const json = `{"openapi":"3.0.3","paths":{"/a":{"get":{"operationId":"a","parameters":[${parameters}]}}}}`;

  test.each([
    ['JSON', json],
    ['YAML', `---\n${json}`],
  ])('the bounds of a schema in %s keep their digits', async (_, document) => {
    const { tool } = await importOperation('usr_test', document, 'a');
    const imported = tool.parameters.filter((parameter) => parameter.in === 'query').map(({ schema }) => schema);
    expect(imported.map((schema) => JSON.stringify(schema))).toEqual(schemas);
    expect([19.99, 19.995].map((price) => checkValue(imported[1], price, 'It'))).toEqual([
      undefined,
      'It must be multiple of 0.01.',
    ]);
  });
});
