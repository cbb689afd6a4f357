import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { get, open, serve } from './testing/fixture.ts';

const text = Array.from({ length: 30_000 }, (_, index) => index * 7919).join(' ');
const sending = (coding: string, body: Buffer | string) =>
  serve((_, response) => response.writeHead(200, { 'content-encoding': coding }).end(body));

describe.each([
  ['gzip', gzipSync(text)],
  ['deflate', deflateSync(text)],
  ['deflate', deflateRawSync(text)],
  ['br', brotliCompressSync(text)],
  ['zstd', zstdCompressSync(text)],
  ['deflate, GZIP', gzipSync(deflateSync(text))],
])('%s', (coding, compressed) => {
  test('is decompressed, within the limit', async () => {
    const { url } = await sending(coding, compressed);
    const reply = await open().request(get(url, { maxBytes: text.length }));
    expect(String(reply.body)).toBe(text);
    expect(reply.headers['content-encoding']).toBeUndefined();
    const tooLarge = { code: 'reply_too_large', delivery: 'answered', retryable: false };
    await expect(open().request(get(url, { maxBytes: text.length - 1 }))).rejects.toMatchObject(tooLarge);
  });

  test('fails when cut short', async () => {
    const { url } = await sending(coding, compressed.subarray(0, compressed.length / 2));
    await expect(open().request(get(url))).rejects.toMatchObject({ code: 'bad_reply', delivery: undefined });
  });

  test('may be empty', async () => {
    const { url } = await sending(coding, compressed);
    expect((await open().request(get(url, { method: 'HEAD' }))).body).toHaveLength(0);
  });
});

test('an unknown coding is passed on as it came', async () => {
  const { url } = await sending('utf-8', 'plain');
  expect(String((await open().request(get(url))).body)).toBe('plain');
});

test('a plain body is held to the limit too', async () => {
  const { url } = await serve((_, response) => response.end(text));
  await expect(open().request(get(url, { maxBytes: 1000 }))).rejects.toThrow('limit of 1000 bytes');
});
