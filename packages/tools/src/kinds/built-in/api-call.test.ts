import { expect, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';
import { serve } from '../../testing/serve.ts';

const call = { method: 'POST', url: 'https://api.test/', headers: {}, params: {}, body: { a: 1 } };
const prepare = (changes, context?) => prepareBuiltIn('api_call', { ...call, ...changes }, context);

test.each([
  [{}, '{"a":1}'],
  [{ method: 'DELETE', body: {} }, ''],
  [{ headers: { 'Content-Type': 'application/x-www-form-urlencoded' } }, 'a=1'],
  [{ headers: { 'Content-Type': 'multipart/form-data' } }, expect.stringContaining('name="a"\r\n\r\n1\r\n')],
])('with %j, what was shown is what is sent, and no redirect is followed', async (changes, body) => {
  const { url, egress, requests } = await serve((_, response) => response.writeHead(307, { location: '/b' }).end());
  const values = { ...call, url: `${url}/a?x=1#part`, params: { q: 'b c' }, ...changes };
  const { request: shown } = await prepare(values);
  expect(await callBuiltIn('api_call', values, { egress })).toMatchObject({ status: 307, headers: { location: '/b' } });
  const [{ headers, ...sent }, ...others] = requests;
  const { host: _host, connection: _connection, 'content-length': _length, ...chosen } = headers;
  expect(shown).toEqual({ method: sent.method, url: url + sent.url, headers: chosen, body: sent.body || undefined });
  expect([sent.url, sent.body, others]).toEqual(['/a?x=1&q=b%20c', body, []]);
});

test.each([
  ...Object.keys(call).map((name) => [{ [name]: undefined }, `${name} is required`]),
  ...['POST', 'PUT', 'PATCH'].map((method) => [{ method, body: {} }, 'needs a body']),
  [{ method: 'GET' }, 'cannot have a body'],
  [{ method: 'HEAD' }, 'method'],
  [{ body: 'text' }, 'body'],
  [{ headers: { Authorization: 'Bearer' } }, '"Authorization" in headers'],
  [{ headers: { Cookie: 'a=1; sid=<session token>' } }, '"Cookie" in headers'],
  [{ url: 'https://api.test/bot<token>/send' }, 'the path of url'],
  [{ params: { k: 'YOUR_API_KEY' } }, '"k" in params'],
])('%j is refused beforehand', async (changes, message) => {
  await expect(prepare(changes)).rejects.toThrow(message);
});

test.each(['<token>', 'YOUR_API_KEY', 'your-api-key-here', '{{key}}', '$TOKEN', 'xxx', 'sk-xxxx', 'sk-...', 'API_KEY'])(
  '%s is refused wherever a credential belongs',
  async (text) => {
    for (const [changes, place] of [
      [{ headers: { Authorization: `Bearer ${text}` } }, '"Authorization" in headers'],
      [{ headers: { 'X-Api-Key': text } }, '"X-Api-Key" in headers'],
      [{ params: { appid: text } }, '"appid" in params'],
      [{ url: `https://api.test/?key=${text}` }, '"key" in url'],
      [{ url: `https://ada:${text}@api.test/` }, 'password in url'],
      [{ body: { users: [{ clientSecret: text }] } }, '"clientSecret" in body'],
    ]) {
      const error = { code: 'placeholder_credential', message: expect.stringContaining(place) };
      await expect(prepare(changes)).rejects.toMatchObject(error);
    }
  },
);

test.each([
  { body: { html: '<p>Hi {{name}}, use <token> or $TOKEN</p>', tag: '<br>', size: 'xxx', token: '' } },
  { body: { auth: 'basic', token_type: 'Bearer', password: '$ecret<3' } },
  { params: { q: 'what is <token> in YOUR_API_KEY', tag: '<div>', filter: '[name]' } },
  { url: 'https://api.test/help/reset-your-password?sort=key' },
  { headers: { Authorization: 'Bearer a1xxxB7', Link: '<next>; rel=next', 'X-Kind': 'token' } },
])('%j is ordinary', async (changes) => {
  expect((await prepare(changes)).request.method).toBe('POST');
});
