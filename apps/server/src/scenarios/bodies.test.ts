import { createHmac } from 'node:crypto';
import { brotliCompressSync, deflateRawSync, deflateSync, gunzipSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { limits } from '@bridle/flow';
import { sign as signAsGitHub } from '@octokit/webhooks-methods';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inputOf } from '../platform/runs/receive-input.ts';
import { flowOf, oneStep, respond, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const stranger = bridle.withKey(undefined);
const SECRET = 'the secret of this test';
const form = 'application/x-www-form-urlencoded';
const latin1 = (text) => Buffer.from(text, 'latin1');

/** A flow that answers with its input, at its endpoint and at a webhook. */
async function echo(signature = 'none', input?) {
  const triggers = [{ kind: 'webhook', id: 'hook', enabled: true, wait: true, signature }];
  const start = { kind: 'start', config: { triggers, input } };
  const slug = await user.publish(flowOf({ start, reply: respond('{{ input }}') }, 'start>reply'));
  const path = new URL((await user.ok('POST', `/api/flows/${slug}/webhooks/hook/url`)).url).pathname;
  if (signature !== 'none') await user.ok('PUT', `/api/flows/${slug}/webhooks/hook/secret`, { secret: SECRET });
  const deliver = (body, headers) => stranger.request('POST', path, body, headers);
  return {
    path,
    deliver,
    both: (body, headers) => Promise.all([deliver(body, headers), user.call(slug, body, headers)]),
  };
}
const open = await echo();

const part = (name, value, type = '') =>
  `--b\r\nContent-Disposition: form-data; name="${name}"\r\n${type}\r\n${value}\r\n`;
const multipart = (...parts) => latin1(`${parts.join('')}--b--\r\n`);
const parts = 'multipart/form-data; boundary=b';
const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>';

test.each([
  ['application/x-ndjson', '{"a":1}\r\n\r\n[2]\r"three"', [{ a: 1 }, [2], 'three']],
  ['application/jsonl; charset=latin1', latin1('{"a":"é"}\n'), [{ a: 'é' }]],
  ['application/json-seq', '\x1e{"a":1}\n\x1e2\n', [{ a: 1 }, 2]],
  ['application/x-ndjson', '', []],
  ["application/json; charset = 'ISO_8859-1'", latin1('{"a":"é"}'), { a: 'é' }],
  ['application/json; charset=utf-16', Buffer.from('\uFEFF{"a":"é"}', 'utf16le').swap16(), { a: 'é' }],
  ['text/plain; charset=shift_jis', latin1('\x93\xfa\x96\x7b'), '日本'],
  ['application/xml', latin1(xml), xml],
  [form, '<a b="c">d&amp;e</a>', '<a b="c">d&amp;e</a>'],
  [`${form}; charset=ISO-8859-1`, 'gr%F6%DFe=caf%E9+%2B=&b&c=5%u00e9%', { größe: 'café +=', b: '', c: '5%u00e9%' }],
  [`${form}; charset=Shift_JIS`, 'a=%93%FA%96{', { a: '日本' }],
  [form, '_charset_=windows-1251&a=%C6', { _charset_: 'windows-1251', a: 'Ж' }],
  [form, 'a=%E2%82%AC&b=€&_charset_=', { a: '€', b: '€', _charset_: '' }],
  [parts, multipart(part('a', '\xc6', 'Content-Type: text/plain; charset=windows-1251\r\n')), { a: 'Ж' }],
  [`${parts}; charset=iso-8859-15`, multipart(part('\xe9', '\xa4'), part('b', '')), { é: '€', b: '' }],
  [parts, multipart(part('\xc3\xa9', 'w6k=', 'Content-Transfer-Encoding: base64\r\n')), { é: 'é' }],
])('a webhook and the endpoint read body %#, of %s', async (type, body, input) => {
  const answers = await open.both(body, { 'content-type': type });
  expect(answers.map((answer) => answer.body)).toEqual([input, input]);
});

test.each([
  [{ 'content-type': 'application/x-ndjson' }, '{"a":1}\n\n{"a":}', 400, /^Line 3 of the body .* at column 6/],
  [{ 'content-type': 'application/jsonl' }, '[\n1\n]', 400, /whole on one line/],
  [{}, '{"a":1}\n{"a":2}', 400, /application\/x-ndjson/],
  [{ 'content-type': 'text/plain; charset=ebcdic' }, 'a', 415, /ebcdic is not known/],
  [{ 'content-type': form }, 'a=%E9', 400, /not UTF-8/],
  [{ 'content-type': parts }, multipart(part('a', '\xe9')), 400, /not UTF-8/],
  [{ 'content-type': parts }, part('a', 'cut short'), 400, /not a valid multipart/],
  [{ 'content-type': 'multipart/form-data' }, multipart(part('a', '')), 400, /not a valid multipart/],
  [{ 'content-encoding': 'gzip' }, '{"a":1}', 400, /not gzip/],
  [{ 'content-encoding': 'gzip' }, gzipSync('{"a":1}').subarray(0, -9), 400, /not gzip/],
  [{ 'content-encoding': 'lz4' }, '{}', 415, /gzip, deflate, br or zstd/],
  [{ 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(limits.bodyBytes + 1, ' ')), 413, /10 MiB/],
])('they refuse body %#, with %j', async (headers, body, status, cause) => {
  const refusal = { status, run: null, body: { detail: expect.stringMatching(cause) } };
  expect(await open.both(body, headers)).toMatchObject([refusal, refusal]);
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', brotliCompressSync],
  ['zstd', zstdCompressSync],
  ['GZIP, br', (text) => brotliCompressSync(gzipSync(text))],
  ['Identity', String],
])('they read a body in %s', async (coding, compress) => {
  const answers = await open.both(compress('{"a":1}'), { 'content-encoding': coding });
  expect(answers.map((answer) => answer.body)).toEqual([{ a: 1 }, { a: 1 }]);
});

test('the API takes a compressed body from an account, and not from a stranger', async () => {
  const gzip = (value) => [gzipSync(JSON.stringify(value)), { 'content-encoding': 'gzip' }];
  expect((await user.request('PUT', '/api/customers/c1', ...gzip({ fields: { a: 'b' } }))).status).toBe(200);
  expect((await stranger.request('POST', '/api/auth/sign-in/email', ...gzip({}))).status).toBe(415);
});

test('lines under another type are a list, however many, when the input is one', async () => {
  const { deliver } = await echo('none', { type: 'array' });
  for (const body of ['{"a":1}', '{"a":1}\n', '[{"a":1}]']) expect((await deliver(body)).body).toEqual([{ a: 1 }]);
  expect((await deliver('{"a":1}\n{"a":2}', { 'content-type': 'text/plain' })).body).toEqual([{ a: 1 }, { a: 2 }]);
});

test('a signature may be of the compressed bytes or of the plain ones, and both are one delivery', async () => {
  const { deliver } = await echo('github');
  const sent = gzipSync('{"a":1}');
  const signed = (body, signature) => deliver(body, { 'content-encoding': 'gzip', 'x-hub-signature-256': signature });
  const first = await signed(sent, await signAsGitHub(SECRET, '{"a":1}'));
  const second = await signed(sent, `sha256=${createHmac('sha256', SECRET).update(sent).digest('hex')}`);
  expect([first.body, second.run]).toEqual([{ a: 1 }, first.run]);

  const forged = await signAsGitHub(SECRET, '{"a":2}');
  expect((await signed(sent, forged)).status).toBe(401);
  const bomb = gzipSync(Buffer.alloc(limits.webhookForgeryBytes + 1));
  for (let count = 0; count < limits.webhookForgeriesPerMinute; count++) await signed(bomb, forged);
  expect((await signed(bomb, forged)).status).toBe(429);
  expect((await signed(gzipSync('{"a":2}'), forged)).body).toEqual({ a: 2 });
});

test('a webhook’s token is hidden in a compressed body of UTF-16', async () => {
  const body = gzipSync(Buffer.from(`\uFEFF${open.path}`, 'utf16le').swap16());
  const answer = await open.deliver(body, { 'content-type': 'text/plain', 'content-encoding': 'gzip' });
  expect(answer.body).toBe('/hooks/REDACTED');
});

test('any form that fetch writes is read back', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a "&=%+;-é日😀', '\r\n') });
  const fields = fc.dictionary(text, text, { minKeys: 1, noNullPrototype: true });
  const property = fc.asyncProperty(fields, fc.constantFrom(FormData, URLSearchParams), async (given, Form) => {
    const written = new Form();
    for (const [name, value] of Object.entries(given)) written.append(name, value);
    const response = new Response(written);
    const incoming = { headers: Object.fromEntries(response.headers) };
    expect(await inputOf({ incoming }, Buffer.from(await response.arrayBuffer()), undefined)).toEqual(given);
  });
  await fc.assert(property, { seed: 1 });
});

/** What a server got from an API tool that was imported from these options, with every parameter as it was pasted. */
async function sentByImport(name, options) {
  const api = await startApi((_, response) => response.end('{}'));
  const draft = await user.ok('POST', `/api/tools/${name}/import`, { curl: `curl ${api.url}/a ${options}` });
  const parameters = draft.parameters.map(({ id }) => ({ id, class: 'fixed' }));
  await user.ok('PATCH', `/api/tools/${name}`, { description: 'For a test.', parameters });
  await user.ok('POST', `/api/tools/${name}/review`);
  await user.ok('POST', `/api/tools/${name}/publish`);
  const { body } = await user.run(oneStep(tool(name, {})));
  return api.requests[0] ?? body;
}

test('an imported request is sent as its headers declare, or not at all', async () => {
  const zipped = await sentByImport('zipped', `-H 'Content-Encoding: gzip' -d '{"note": "a&b=c"}'`);
  expect([zipped.headers['content-type'], JSON.parse(gunzipSync(zipped.bytes))]).toEqual([
    'application/json',
    { note: 'a&b=c' },
  ]);
  const told = await sentByImport('told', `-H 'Content-Type: ${form}' -d '{"note": "a&b=c"}'`);
  expect([told.headers['content-type'], JSON.parse(told.body)]).toEqual([form, { note: 'a&b=c' }]);
  expect(new URLSearchParams(told.body).has('b')).toBe(false);
  const old = await sentByImport(
    'old',
    `-H 'Content-Type: ${form}; charset=ISO-8859-1' -d 'a=%E9' --data-urlencode 'b=ö'`,
  );
  expect(old.body).toBe('a=%E9&b=%F6');
  const field = await sentByImport('field', `-F 'a=é;type=text/plain;charset=latin1'`);
  expect(field.body).toContain('charset=utf-8\r\n\r\né');
  expect(await sentByImport('wrong', `-H 'Content-Type: text/xml' -d '{"a": 1}'`)).toMatchObject({
    code: 'invalid_arguments',
  });
});

test('Python’s text is sent in its declared charset, and a redirect’s cookie follows it', async () => {
  const api = await startApi(({ url }, response) =>
    response.writeHead(url === '/' ? 307 : 200, { location: '/next', 'set-cookie': 'a=1' }).end(),
  );
  const source = `from pyodide.http import pyfetch
async def run(name: str, value: str):
    return (await pyfetch("${api.url}", method="POST", headers={name: value}, body="é")).status`;
  await user.ok('PUT', '/api/tools/post', { kind: 'python', source, effect: 'write' });
  const post = async (name, value) => (await user.run(oneStep(tool('post', { name, value })))).body;
  expect(await post('Content-Type', 'text/plain; charset=latin1')).toBe(200);
  expect((await post('Content-Encoding', 'gzip')).detail).toContain('gzip.compress');
  expect(api.requests.map(({ bytes, headers }) => [...bytes, headers.cookie])).toEqual([
    [0xe9, undefined],
    [0xe9, 'a=1'],
  ]);
});
