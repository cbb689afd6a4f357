import { apiTool } from '@bridle/flow';
import { expect, test } from 'vitest';
import { parseCurl } from '../curl/parse-curl.ts';
import { editDraft } from '../edit-draft.ts';
import { draftOperation } from '../openapi/import-operation.ts';
import { anatomy } from './anatomy.ts';

const FILE = { type: 'object', format: 'file' };
const binary = { type: 'string', format: 'binary' };
const pasted = (options, url = 'https://api.test/up') => anatomy(parseCurl(`curl ${url} ${options}`)).tool;

/** The method, any fixed type, and each file's argument with what is fixed of its part. */
function uploads(tool) {
  const { request, parameters } = apiTool.parse(tool);
  const files = parameters.filter(({ schema }) => (schema.items ?? schema).format === 'file');
  for (const file of files) expect(file.class).toBe('ai');
  const [type] = request.headers.find(({ name }) => name === 'Content-Type')?.value ?? [];
  const described = files.map(({ id, argument, schema }) => {
    const part = request.multipart?.find(({ value }) => value[0]?.parameter === id);
    return [argument + (schema.items ? '*' : ''), part?.contentType, part?.filename].filter(Boolean).join(';');
  });
  const fixed = parameters.find(({ id }) => id === type?.parameter)?.example ?? type;
  return [request.method, request.multipart ? 'form' : fixed, ...described].filter(Boolean).join(' ');
}

const browser = String.raw`$'--b\r\nContent-Disposition: form-data; name="scan"; filename="a.png"\r\nContent-Type: image/png\r\n\r\n\r\n--b--\r\n'`;

test.each([
  ['-F f=@report.pdf -F purpose=tax', 'POST form f'],
  [`--form 'token=@"/Users/me/a, b.pdf"'`, 'POST form token'],
  [`-F 'f=@cat.png;type=image/png;filename=cat.png'`, 'POST form f'],
  [`-F 'f=@rows.txt;type=text/csv;filename=import.csv'`, 'POST form f;text/csv;import.csv'],
  [`-F 'photos[]=@a.png' -F doc=@a.pdf -F doc=@b.pdf`, 'POST form photos* doc*'],
  [`-H 'Content-Type: multipart/form-data; boundary=b' --data-raw ${browser}`, 'POST form scan'],
  ['--data-binary @a.pdf', 'POST file'],
  [`-X PATCH --data-binary @- -H 'Content-Type: image/png'`, 'PATCH image/png file'],
  [`--data '@/Users/me/a.png'`, 'POST file'],
  ['-T a.pdf', 'PUT file'],
])('%s is an upload', (options, expected) => {
  expect(uploads(pasted(options))).toBe(expected);
});

test('-T to a folder takes the name with each call', () => {
  const { parameters } = pasted('-T a.pdf', 'https://api.test/inbox/');
  expect(parameters.filter((each) => each.class === 'ai').map(({ argument }) => argument)).toEqual([
    'file_name',
    'file',
  ]);
});

const form = (properties, encoding = {}) => ({ 'multipart/form-data': { schema: { properties }, encoding } });

test.each([
  [form({ password: binary, note: { type: 'string' }, more: { type: 'array', items: binary } }), 'form password more*'],
  [form({ a: { contentMediaType: 'image/png' }, b: { anyOf: [binary, { type: 'null' }] } }), 'form a b'],
  [form({ a: {}, b: binary }, { a: { contentType: 'image/*' }, b: { contentType: 'text/csv' } }), 'form a b;text/csv'],
  [form({ a: { type: 'string', contentMediaType: 'image/png', contentEncoding: 'base64' } }), 'form'],
  [{ 'application/json': { schema: { properties: { a: binary } } }, ...form({ a: binary }) }, 'form a'],
  [{ 'application/octet-stream': { schema: binary } }, 'application/octet-stream file'],
  [{ 'application/pdf': { schema: { type: 'string', format: 'byte' } } }, 'application/pdf file'],
  [{ 'image/png': {} }, 'image/png file'],
  [{ 'image/png': {}, 'image/jpeg': {} }, 'file'],
  [{ '*/*': { schema: binary } }, 'file'],
  [{ 'text/csv': { schema: binary } }, 'text/csv file'],
  [{ 'text/csv': { schema: { type: 'string' } } }, 'text/csv'],
])('an operation with the body %j takes: %s', (content, expected) => {
  const document = { openapi: '3.1.0', paths: { '/up': { post: { requestBody: { content } } } } };
  expect(uploads(draftOperation(document, 'post /up').tool)).toBe(`POST ${expected}`);
});

test('Swagger’s file makes its form multipart', () => {
  const parameters = [{ in: 'formData', name: 'photo', type: 'file' }];
  const document = { swagger: '2.0', host: 'old.test', paths: { '/up': { post: { parameters } } } };
  expect(uploads(draftOperation(document, 'post /up').tool)).toBe('POST form photo');
});

test('a reviewer can make a file of a whole part, and of nothing else', () => {
  const tool = pasted('-F f=@a.pdf -F note=hello', 'https://api.test/up?q=1');
  const edit = (name, change) =>
    editDraft(tool, { parameters: [{ id: tool.parameters.find((each) => each.name === name).id, ...change }] }).tool;
  expect(uploads(edit('note', { schema: FILE }))).toBe('POST form note f');
  expect(JSON.stringify(edit('note', { schema: FILE }))).not.toContain('hello');
  expect(() => edit('q', { schema: FILE })).toThrow('only be the whole body');
  expect(() => edit('f', { class: 'customer' })).toThrow('AI-fillable');
  expect(() => edit('f', { example: 'a.pdf' })).toThrow('no example');
});
