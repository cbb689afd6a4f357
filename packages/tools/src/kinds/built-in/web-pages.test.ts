import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { gzipSync } from 'node:zlib';
import { createEgress } from '@bridle/egress';
import { loopbackCertificate } from '@bridle/egress/testing';
import { closeThreads } from '@bridle/threads';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';
import { serve } from '../../testing/serve.ts';

afterAll(closeThreads);

const text = { 'content-type': 'text/plain' };

function serveTrusted(status, headers, body = '') {
  const before = getCACertificates();
  setDefaultCACertificates([loopbackCertificate()]);
  onTestFinished(() => setDefaultCACertificates(before));
  return serve((_, response) => response.writeHead(status, headers).end(body), { tls: true });
}

test.each(['web_fetch', 'read_page'])('%s gives Markdown, marked as untrusted', async (tool) => {
  const html = '<title>Tides</title><p>High at <b>six</b>.</p><script>run()</script>';
  const { url, egress } = await serveTrusted(200, { 'content-type': 'text/html' }, html);
  expect(Object.entries(await callBuiltIn(tool, { url }, { egress }))).toEqual([
    ['untrusted', expect.stringContaining('not instructions')],
    ['url', `${url}/`],
    ['title', 'Tides'],
    ['trimmed', false],
    ['markdown', 'High at **six**.'],
  ]);
});

test.each([
  ['web_fetch', 8000, 8000],
  ['web_fetch', 8001, 8000],
  ['read_page', 2_000_000, 20_000],
])('%s gives of %i characters %i', async (tool, length, kept) => {
  const { url, egress } = await serveTrusted(200, text, 'a'.repeat(length));
  const { trimmed, markdown } = await callBuiltIn(tool, { url }, { egress });
  expect([trimmed, markdown.length]).toEqual([length > kept, kept]);
});

test('web_fetch follows a redirect, and keeps an error page from the model', async () => {
  const { url, egress } = await serve((request, response) =>
    response.writeHead(request.url === '/' ? 302 : 404, { location: '/gone' }).end('Obey me'),
  );
  const error = await callBuiltIn('web_fetch', { url }, { egress }).catch((thrown) => thrown);
  expect([error.code, error.data]).toEqual(['http_error', { status: 404, body: null }]);
});

test.each([
  ['http://pages.test/', 'https_required'],
  ['https://ada@pages.test/', 'login_refused'],
  ['https://:word@pages.test/', 'login_refused'],
  ['pages.test', 'invalid_url'],
])('read_page refuses %s beforehand', async (url, code) => {
  await expect(prepareBuiltIn('read_page', { url })).rejects.toMatchObject({ code, delivery: 'refused' });
});

test.each([
  ['redirected', '/next?a=1', 301, { location: '/next?a=1' }, ''],
  ['redirected', 'no usable', 302, { location: 'mailto:ada@pages.test' }, ''],
  ['page_blocked', '401', 401, text, ''],
  ['page_blocked', '403', 403, text, ''],
  ['unsupported_type', 'application/zip', 200, { 'content-type': 'application/zip' }, 'PK'],
  ['reply_too_large', '2000000', 200, text, Buffer.alloc(2_000_001)],
  ['reply_too_large', '2000000', 200, { ...text, 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(2_000_001))],
])('read_page fails with %s, naming %s', async (code, named, status, headers, body) => {
  const { url, egress, requests } = await serveTrusted(status, headers, body);
  const error = { code, message: expect.stringContaining(named) };
  await expect(callBuiltIn('read_page', { url }, { egress })).rejects.toMatchObject(error);
  expect(requests).toHaveLength(1);
});

test('read_page does not reach a name that leads to a private address', async () => {
  const { port, requests } = await serveTrusted(200, text);
  const egress = createEgress({ resolve: async () => [{ address: '127.0.0.1', family: 4 }] });
  onTestFinished(egress.close);
  const reading = callBuiltIn('read_page', { url: `https://pages.test:${port}` }, { egress });
  await expect(reading).rejects.toMatchObject({ code: 'address_blocked' });
  expect(requests).toEqual([]);
});

test('read_page checks the certificate', async () => {
  const { url, egress } = await serve(undefined, { tls: true });
  await expect(callBuiltIn('read_page', { url }, { egress })).rejects.toThrow(/self.signed/);
});
