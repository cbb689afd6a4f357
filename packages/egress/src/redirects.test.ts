import { refusal } from '@bridle/flow';
import { expect, test } from 'vitest';
import { get, open, serve } from './testing/fixture.ts';

const redirecting = (status: number, location: string) =>
  serve(({ url }, response) => (url === '/' ? response.writeHead(status, { location }).end() : response.end('there')));

test.each([
  [301, 'POST', 'GET'],
  [302, 'POST', 'GET'],
  [302, 'PUT', 'PUT'],
  [303, 'PUT', 'GET'],
  [307, 'POST', 'POST'],
  [308, 'POST', 'POST'],
])('a %i turns %s into %s', async (status, method, next) => {
  const server = await redirecting(status, '/next');
  const headers = { 'content-type': 'text/plain', authorization: 'a' };
  const reply = await open().request(get(server.url, { method, headers, body: 'data' }));
  expect(reply.url.pathname).toBe('/next');
  expect(server.requests[1]).toMatchObject({ method: next, body: next === 'GET' ? '' : 'data' });
  expect(server.requests[1].headers.authorization).toBe('a');
  expect('content-type' in server.requests[1].headers).toBe(next !== 'GET');
});

test('no credential follows to another origin, whatever its name', async () => {
  const other = await serve((_, response) => response.end());
  const server = await redirecting(302, other.url);
  const headers = { authorization: 'a', cookie: 'b', 'x-shop-token': 'c', accept: 'text/html' };
  await open().request(get(server.url, { headers }));
  expect(Object.keys(other.requests[0].headers).sort()).toEqual(['accept', 'connection', 'host']);
});

test('each hop passes the guard and the caller’s check', async () => {
  const other = await serve((_, response) => response.end());
  const server = await redirecting(302, other.url);
  const final = { delivery: 'answered', retryable: false };
  const guarded = open({ allowHosts: [server.host] }).request(get(server.url));
  await expect(guarded).rejects.toMatchObject({ code: 'address_blocked', ...final });
  const checkRedirect = () => {
    throw refusal('not_allowed', 'No.');
  };
  await expect(open().request(get(server.url, { checkRedirect }))).rejects.toMatchObject({
    code: 'not_allowed',
    ...final,
  });
  expect(other.requests).toEqual([]);
});

test('only http and https are followed', async () => {
  const server = await redirecting(302, 'data:text/plain,hello');
  await expect(open().request(get(server.url))).rejects.toMatchObject({ code: 'invalid_url', delivery: 'answered' });
});

test('a location in UTF-8 keeps its bytes', async () => {
  const server = await redirecting(302, Buffer.from('/café').toString('latin1'));
  expect((await open().request(get(server.url))).url.pathname).toBe('/caf%C3%A9');
});

test('a loop ends at the limit, and a limit of 0 returns the redirect', async () => {
  const server = await redirecting(302, '/');
  await expect(open().request(get(server.url))).rejects.toMatchObject({ code: 'too_many_redirects' });
  expect(server.requests).toHaveLength(6);
  expect((await open().request(get(server.url, { maxRedirects: 0 }))).status).toBe(302);
});

test('a write that was passed on and got no reply is in doubt', async () => {
  const other = await serve((_, response) => response.destroy());
  const server = await redirecting(307, other.url);
  await expect(open().request(get(server.url, { method: 'POST' }))).rejects.toMatchObject({ delivery: undefined });
});
