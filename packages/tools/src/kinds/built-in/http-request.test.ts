import { ExactInteger, refusal } from '@bridle/flow';
import { expect, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';
import { serve, serveContent } from '../../testing/serve.ts';

const big = new ExactInteger(9007199254740993n);

async function sent(values, context = {}) {
  const { url, egress, requests } = await serve();
  await callBuiltIn('http_request', { method: 'POST', url, ...values }, { egress, ...context });
  return requests[0];
}

test('keeps the URL’s own query, adds params, and turns its user into Basic authentication', async () => {
  const { host, egress, requests } = await serve();
  const params = { q: 'a b&c', tag: ['x', null, 2], none: null, id: big };
  await callBuiltIn(
    'http_request',
    { url: `http://ada:p%40ss@${host}/p?sig=a%2Bb+c&flag&x=~,#top`, params },
    { egress },
  );
  expect(requests[0].url).toBe('/p?sig=a%2Bb+c&flag&x=~,&q=a%20b%26c&tag=x&tag=2&id=9007199254740993');
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa('ada:p@ss')}`);
});

test('sends JSON and headers with large integers unchanged, and the idempotency key', async () => {
  const request = await sent({ body: { id: big }, headers: { 'X-Id': big, 'X-No': null } }, { idempotencyKey: 'k' });
  expect(request.body).toBe('{"id":9007199254740993}');
  expect(request.headers).toMatchObject({
    'content-type': 'application/json',
    'x-id': `${big}`,
    'idempotency-key': 'k',
  });
  expect(request.headers['user-agent']).toContain('Bridle');
  expect(request.headers).not.toHaveProperty('x-no');
});

test('sends text as it is', async () => {
  expect((await sent({ body: ' {"a": é\r\n' })).body).toBe(' {"a": é\r\n');
});

test.each(['application/x-www-form-urlencoded', 'multipart/form-data'])('sends an object as %s', async (type) => {
  const body = { name: 'a&b=é', tag: ['x', 'y'], items: [{ id: big }], none: null };
  const request = await sent({ body, headers: { 'Content-Type': type } });
  const form = await new Response(request.body, {
    headers: { 'content-type': request.headers['content-type'] },
  }).formData();
  expect([...form].map((field) => field.join(':'))).toEqual(['name:a&b=é', 'tag:x', 'tag:y', `items[0][id]:${big}`]);
});

test.each([
  [{ url: 'a.test/page' }, 'whole http or https URL'],
  [{ url: 'ftp://a.test' }, 'Only http and https'],
  [{ headers: { 'X-A': 'a\r\nX-B: b' } }, 'line break'],
  [{ headers: { 'X A': 'a' } }, 'not a valid header name'],
  [{ headers: { 'X-A': '日本' } }, 'cannot carry'],
  [{ headers: { Host: 'b.test' } }, 'sets itself'],
  [{ headers: { 'X-A': '1', 'x-a': '2' } }, 'given twice'],
  [{ body: { a: 1 } }, 'cannot have a body'],
])('refuses %j before sending', async (values, cause) => {
  await expect(prepareBuiltIn('http_request', { url: 'http://a.test', ...values })).rejects.toThrow(cause);
});

test.each([
  ['http_request', { headers: { Cookie: 'own=1' } }, { body: 'own=1; sid=2' }],
  ['web_scrape', {}, { markdown: 'sid=2' }],
])('%s follows a redirect with its cookie', async (name, values, result) => {
  const { url, egress } = await serve(({ url: path, headers }, response) =>
    path === '/'
      ? response.writeHead(302, { location: '/in', 'set-cookie': 'sid=2' }).end()
      : response.end(headers.cookie),
  );
  expect(await callBuiltIn(name, { url, ...values }, { egress })).toMatchObject(result);
});

test('checks the URL before it sends', async () => {
  const { url } = await serve();
  const checkUrl = ({ pathname }: URL) => {
    if (pathname === '/no') throw refusal('not_allowed', 'Not there.');
  };
  await expect(prepareBuiltIn('http_request', { url: `${url}/no` }, { checkUrl })).rejects.toThrow('Not there');
});

test.each([
  ['application/problem+json', '\uFEFF{"id":9007199254740993}', '{"id":9007199254740993}'],
  ['application/json', '{"id":', '"{\\"id\\":"'],
  ['application/json', '', 'null'],
  ['text/plain', '12', '"12"'],
  ['text/csv; charset="ISO-8859-1"', Buffer.from([0xe9, 0x80]), '"é€"'],
  ['text/csv', Buffer.from('\uFEFFé', 'utf16le'), '"é"'],
])('reads a reply of %s', async (type, content, json) => {
  const { url, egress } = await serveContent(type, content);
  expect(JSON.stringify((await callBuiltIn('http_request', { url }, { egress })).body)).toBe(json);
});

test('fails on an error status unless the node accepts it', async () => {
  const headers = { 'content-type': 'application/json', 'retry-after': '7' };
  const { url, egress } = await serve((_, response) => response.writeHead(429, headers).end('{"slow":true}'));
  const data = { status: 429, body: { slow: true } };
  const error = { code: 'http_error', delivery: 'answered', retryAfter: 7, data };
  await expect(callBuiltIn('http_request', { url }, { egress })).rejects.toMatchObject(error);
  expect(await callBuiltIn('http_request', { url }, { egress, accept: [429] })).toMatchObject(data);
});
