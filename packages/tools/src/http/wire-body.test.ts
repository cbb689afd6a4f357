import { brotliDecompressSync, gunzipSync, inflateSync, zstdDecompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../testing/call-built-in.ts';
import { serve } from '../testing/serve.ts';
import { wireBody } from './wire-body.ts';

const form = 'application/x-www-form-urlencoded';

async function sent(type: string, body, headers = {}) {
  const { url, egress, requests } = await serve();
  const values = { method: 'POST', url, body, headers: { 'Content-Type': type, ...headers } };
  await callBuiltIn('http_request', values, { egress });
  expect(requests[0].headers['content-length']).toBe(String(requests[0].bytes.length));
  return requests[0];
}

test.each([
  ['text/plain; charset=ISO-8859-1', 'café', 'caf\xe9'],
  ['text/csv;charset="windows-1252"', '5 €', '5 \x80'],
  ['text/plain; charset=Shift_JIS', '日本', '\x93\xfa\x96\x7b'],
  ['text/plain; charset=utf-16be', 'é', '\0\xe9'],
  ['text/plain; charset=unheard-of', 'plain', 'plain'],
  ['application/json; charset=iso-8859-1', { a: 'é😀' }, '{"a":"\\u00e9\\ud83d\\ude00"}'],
  [`${form}; charset=iso-8859-1`, { größe: 'é &', b: 'a b' }, 'gr%F6%DFe=%E9%20%26&b=a+b'],
  [`${form}; charset=gbk`, 'a=%C3%A9', 'a=%C3%A9'],
  [
    'text/xml',
    '<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>',
    '<?xml version="1.0" encoding="ISO-8859-1"?><a>\xe9</a>',
  ],
  [
    'text/xml; charset=utf-8',
    "<?xml version='1.0' encoding='utf-16'?>é",
    "<?xml version='1.0' encoding='utf-8'?>\xc3\xa9",
  ],
  ['application/x-ndjson', [{ a: 1 }, [2]], '{"a":1}\n[2]\n'],
  ['application/jsonl', '{"a":1}\n{"a":2}', '{"a":1}\n{"a":2}'],
  ['application/x-amz-json-1.1', { a: 1 }, '{"a":1}'],
  ['text/plain', { a: 1 }, '{"a":1}'],
  ['application/json', '{"index":{}}\n{"a":1}\n', '{"index":{}}\n{"a":1}\n'],
  ['application/graphql', '{ hero { name } }', '{ hero { name } }'],
  ['application/soap+xml; action="urn:a"', '\n<s:Envelope/>', '\n<s:Envelope/>'],
  [form, '<?xml version="1.0"?><a/>', '<?xml version="1.0"?><a/>'],
  [form, '{"a":1}', '{"a":1}'],
  [form, '[0]=a&[1]=b', '[0]=a&[1]=b'],
])('under %s, %j is sent as declared', async (type, body, bytes) => {
  const request = await sent(type, body);
  expect([request.headers['content-type'], request.bytes.toString('latin1')]).toEqual([type, bytes]);
});

test.each([
  ['gzip', gunzipSync],
  ['Deflate', inflateSync],
  ['br', brotliDecompressSync],
  ['zstd', zstdDecompressSync],
  ['gzip, br', (bytes) => gunzipSync(brotliDecompressSync(bytes))],
  ['amz-1.0', (bytes) => bytes],
  ['base64', (bytes) => bytes],
])('a body is compressed as Content-Encoding: %s says', async (coding, undo) => {
  const { bytes } = await sent('text/plain; charset=latin1', 'é', { 'Content-Encoding': coding });
  expect([...undo(bytes)]).toEqual([0xe9]);
});

test.each(['\n', '\r\n'])('a multipart text with the line end %j is a form that can be read', async (end) => {
  const lines = ['--x y', 'Content-Disposition: form-data; name="a"', '', 'one\ntwo', '--x y--', ''];
  const { bytes, headers } = await sent('multipart/form-data; boundary="x y"', lines.join(end));
  expect(String(bytes)).toBe(lines.join('\r\n'));
  expect([...(await new Response(bytes, { headers }).formData())]).toEqual([['a', 'one\ntwo']]);
});

test.each([
  ['text/plain; charset=iso-8859-1', '5 €', /iso-8859-1, which cannot hold/],
  [`${form}; charset=us-ascii`, { a: 'é' }, /us-ascii, which cannot hold/],
  ['text/plain; charset=unheard-of', 'é', /not a charset/],
  ['application/xml', { a: 1 }, /must be text in that format/],
  ['text/csv', [[1, 2]], /must be text in that format/],
  ['multipart/related', { a: 1 }, /must be text in that format/],
  ['application/soap+xml', '{"a":1}', /is not XML/],
  ['application/vnd.api+json', 'a=1', /not valid JSON/],
  ['application/x-ndjson', '{"a":1}\n\n{\n}', /^Line 3 of the body is not valid JSON/],
  ['application/json', '{"a":1}\n{"a":}', /^Line 2 of the body is not valid JSON/],
  ['multipart/form-data', 'a=1', /boundary/],
  ['multipart/form-data; boundary=x', '--y\r\n\r\n1\r\n--y--', /boundary/],
  ['text/plain', 'a', /aws-chunked, which Bridle cannot write/, { 'Content-Encoding': 'aws-chunked' }],
  ['text/plain', 'a', /sets itself/, { 'Content-Length': 9 }],
  ['text/plain', 'a', /sets itself/, { 'Transfer-Encoding': 'chunked' }],
])('under %s, %j is refused before it is sent', async (type, body, cause, headers = {}) => {
  const values = { method: 'POST', url: 'http://a.test', body, headers: { 'Content-Type': type, ...headers } };
  await expect(prepareBuiltIn('http_request', values)).rejects.toThrow(cause);
});

test('whoever decodes a body by its header gets the text that was given, or nothing is sent', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a?"%+ éß€Жя日😀') });
  const charset = fc.constantFrom('utf-8', 'iso-8859-15', 'windows-1251', 'shift_jis', 'gb18030', 'utf-16le');
  const property = fc.asyncProperty(text, charset, async (given, name) => {
    const read = (content) => new TextDecoder(name).decode(Buffer.from(content));
    const json = await wireBody(JSON.stringify(given), { 'content-type': `application/json; charset=${name}` });
    expect(JSON.parse(read(json))).toBe(given);
    const outcome = await Promise.resolve(wireBody(given, { 'content-type': `text/plain; charset=${name}` })).then(
      read,
      ({ delivery }) => delivery,
    );
    expect(/utf|gb/.test(name) ? [given] : [given, 'refused']).toContain(outcome);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
