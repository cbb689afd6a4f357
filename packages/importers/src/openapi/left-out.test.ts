import { expect, test } from 'vitest';
import { draftOperation, surveyOperations } from './import-operation.ts';

const string = { type: 'string' };
const documentOf = (operation, { path = '/things', ...rest } = {}) => ({
  ...(rest.swagger ? { host: 'api.test' } : { openapi: '3.1.0', servers: [{ url: 'https://api.test' }] }),
  paths: { [path]: { post: { operationId: 'act', ...operation } } },
  ...rest,
});
const parameter = (place, more = {}) => ({ parameters: [{ in: place, name: 'odd', schema: string, ...more }] });
const content = (types) => ({ requestBody: { content: types } });
const field = (schema) => content({ 'application/json': { schema: { properties: { odd: schema } } } });
const securitySchemes = {
  key: { type: 'apiKey', in: 'query', name: 'odd' },
  token: { type: 'http', scheme: 'bearer' },
};
const schemes = { components: { securitySchemes: { ...securitySchemes, other: securitySchemes.token } } };
const open = { type: 'object', properties: { a: string }, additionalProperties: true };

test('an operation of which nothing is lost has no note', () => {
  const annotated = { ...string, title: 'T', example: 'a', deprecated: true, 'x-order': 1, maxLength: 5 };
  const operation = { ...field(annotated), ...parameter('cookie'), tags: ['a'], security: [{ token: [] }] };
  expect(draftOperation(documentOf(operation, schemes), 'act').notes).toEqual([]);
});

test.each([
  ['odd is left out: it is “in: formData”', parameter('formData')],
  ['odd is left out: it does not say where it goes', parameter(undefined)],
  ['odd is left out: it is a path parameter that the path does not have', parameter('path')],
  ['The header parameter Content-Length is left out', parameter('header', { name: 'Content-Length' })],
  ['The header parameter Accept is left out', parameter('header', { name: 'Accept' })],
  ['The query parameter odd is left out', { ...parameter('query'), security: [{ key: [] }] }, schemes],
  ['odd is declared twice', { parameters: [1, 2].flatMap(() => parameter('query').parameters) }],
  ['allowReserved', parameter('query', { allowReserved: true })],
  ['Only the named fields of odd', parameter('query', { schema: open })],
  ['Only the named fields of odd', parameter('cookie', { schema: open })],
  ['odd in the path’s query is left out', {}, { path: '/things?odd={odd}' }],
  ['#odd in the path is left out', {}, { path: '/things#odd' }],
  [
    'other ways to sign in are left out: key with other',
    { security: [{ token: [] }, { key: [], other: [] }] },
    schemes,
  ],
  ['The security scheme other is left out', { security: [{ token: [], other: [] }] }, schemes],
  ['and not https://b.test/v2', { servers: [{ url: 'https://a.test' }, { url: 'https://me:hush@b.test/v2' }] }],
  [
    'variable zone is set to its default, eu',
    { servers: [{ url: 'https://{zone}.a.test', variables: { zone: { default: 'eu' } } }] },
  ],
  ['The query in the server’s address', { servers: [{ url: 'https://a.test?key=hush' }] }],
  ['The user and password in the server’s address', { servers: [{ url: 'https://me:hush@a.test' }] }],
  ['and not as text/csv', content({ 'text/csv': {}, 'application/json': {} })],
  ['and not as text/xml', { responses: { 200: { content: { 'text/xml': {}, 'application/json': {} } } } }],
  ['in another file, replies.yaml#/Ok', { responses: { 200: { $ref: 'replies.yaml#/Ok' } } }],
  ['The body is left out', { requestBody: { schema: string } }],
  [
    'The headers of the part odd',
    content({ 'multipart/form-data': { schema: { properties: { odd: string } }, encoding: { odd: { headers: {} } } } }),
  ],
  [
    'odd is left out: it would be a second body',
    {
      parameters: [
        { in: 'body', name: 'b' },
        { in: 'formData', name: 'odd' },
      ],
    },
    { swagger: '2.0' },
  ],
  ['callbacks are left out, as the API sends them: onDone', { callbacks: { onDone: {} } }],
  ['“paramaters” is left out', { paramaters: [] }],
  ['the operation is cut to 2000', { description: 'a'.repeat(2001) }],
  [
    'key is left out of the description of odd',
    parameter('query', { description: `Like ghp_hush${'aB3'.repeat(11)}` }),
  ],
  ['Read-only or forbidden in a request, so left out: body.odd', field({ ...string, readOnly: true })],
  ['look like secrets: body.odd', field({ type: 'integer', default: 'hush' })],
  ['body.odd is not checked to be a “date”', field({ type: 'date' })],
  ['body.odd is not checked against its “maximum”', field({ type: 'integer', maximum: 'many' })],
  ['body.odd is not checked against its “enum”', field({ allOf: [{ enum: ['a'] }, { enum: ['b'] }] })],
  ...['patternProperties', 'dependencies', 'minContains', 'unevaluatedItems', '$dynamicRef', 'maxlength'].map(
    (keyword) => [`body.odd is not checked against its “${keyword}” rule`, field({ [keyword]: {} })],
  ),
])('a note says: %s', (note, operation, rest) => {
  const { notes } = draftOperation(documentOf(operation, rest), 'act');
  expect(notes).toEqual([expect.stringContaining(note)]);
  expect(notes[0]).not.toContain('hush');
});

test.each([
  ['odd is “in: body”', parameter('body', { required: true })],
  ['“parameters” are not a list', { parameters: { in: 'query', name: 'odd' } }],
  ['“security” is not a list', { security: { token: [] } }, schemes],
  ['“requestBody”, which Swagger 2 does not have', field(string), { swagger: '2.0' }],
  ['other.yaml#/Odd points outside', field({ $ref: 'other.yaml#/Odd' })],
])('a refusal says: %s', (cause, operation, rest) => {
  expect(() => draftOperation(documentOf(operation, rest), 'act')).toThrow(cause);
});

test('a place in capitals and a bound in quotes are read as meant', () => {
  const { tool, notes } = draftOperation(documentOf(parameter(' Query', { schema: { maximum: '50' } })), 'act');
  expect([tool.parameters[1], notes]).toMatchObject([{ in: 'query', schema: { maximum: 50 } }, []]);
});

test('a part of a form keeps its type', () => {
  const form = { schema: { properties: { rows: string } }, encoding: { rows: { contentType: 'text/csv' } } };
  const { tool } = draftOperation(documentOf(content({ 'multipart/form-data': form })), 'act');
  expect(tool.request.multipart).toMatchObject([{ name: 'rows', contentType: 'text/csv' }]);
});

test('what cannot be called is listed with its reason, beside what can', () => {
  const paths = {
    '/a': { summary: 'A', get: {}, query: {}, put: 'soon' },
    '/b': { $ref: 'b.yaml' },
    '/c': { get: { $ref: 'c.yaml' } },
  };
  const document = {
    openapi: '3.1.0',
    paths,
    'x-ms-paths': { '/d?op=1': { get: {} } },
    webhooks: { paid: { post: {} } },
  };
  expect(surveyOperations(document).map(({ operation, problem }) => [operation, problem])).toEqual([
    ['GET /a', undefined],
    ['QUERY /a', expect.stringContaining('not a method')],
    ['PUT /a', expect.stringContaining('not an object')],
    ['ANY /b', expect.stringContaining('b.yaml points outside')],
    ['GET /c', expect.stringContaining('c.yaml points outside')],
    ['GET /d?op=1', undefined],
    ['POST paid', expect.stringContaining('webhook')],
  ]);
});
