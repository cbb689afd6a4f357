import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startServer } from '../server.ts';
import { flowOf, oneStep, respond, set, tool } from '../testing/flows.ts';
import { PASSWORD, startBridle } from '../testing/harness.ts';
import { sendRaw } from '../testing/people.ts';

const PAGE = '<script>alert(1)</script>';
const webRoot = mkdtempSync(join(tmpdir(), 'bridle-web-'));
writeFileSync(join(webRoot, 'index.html'), 'The app');
afterAll(() => rmSync(webRoot, { recursive: true }));

const bridle = await startBridle();
const user = await bridle.account();
const withKey = { authorization: `Bearer ${user.key}` };
const restartWith = (variables) =>
  bridle.restart(async () => void Object.assign(bridle.options, { webRoot, variables }));
const get = (path, headers = {}) => sendRaw(bridle, 'GET', path, headers);
const signIn = (headers) =>
  sendRaw(bridle, 'POST', '/api/auth/sign-in/email', headers, { email: user.email, password: PASSWORD });
const secureCookies = async (headers) =>
  (await signIn(headers)).headers['set-cookie'].map((cookie) => /; Secure/.test(cookie));

test('a client that looks under /.well-known is not given the app’s page', async () => {
  await restartWith({});
  expect(await get('/settings/keys')).toMatchObject({ status: 200, text: 'The app' });
  for (const path of ['', '/oauth-authorization-server', '/oauth-protected-resource/mcp', '/security.txt'])
    expect((await get(`/.well-known${path}`)).status).toBe(404);
});

test('under a stranger’s name only a key and /healthz work, and the refusal names the remedy', async () => {
  await restartWith({});
  const cookie = (await signIn({})).headers['set-cookie'][0].split(';')[0];
  for (const host of ['rebound.example:7420', '127.0.0.1.rebound.example', 'localhost.rebound.example']) {
    const headers = { host, cookie, 'x-forwarded-host': 'localhost', 'sec-fetch-site': 'same-origin' };
    const pages = await Promise.all(
      ['/', '/index.html', '/api/session', '/api/flows'].map((path) => get(path, headers)),
    );
    for (const answer of [...pages, await signIn(headers)])
      expect(answer).toMatchObject({ status: 403, text: expect.stringContaining('BRIDLE_URL') });
    expect((await get('/healthz', { host })).status).toBe(200);
    for (const path of ['/api/flows', '/api/openapi.json'])
      expect((await get(path, { host, ...withKey })).status).toBe(200);
    expect((await get('/api/session', { host, authorization: 'Bearer brk_guess' })).status).toBe(401);
  }
  for (const host of ['localhost:7420', 'LOCALHOST.', 'app.localhost', '192.0.2.7:7420', '[::1]:7420'])
    expect((await get('/api/flows', { host, cookie })).status, host).toBe(200);
});

test('the app has a strict policy, and its cookies are Secure exactly when the browser uses HTTPS', async () => {
  await restartWith({});
  const { headers, text } = await get('/flows');
  expect(text).toBe('The app');
  const policy = headers['content-security-policy'].split('; ');
  expect(policy).toEqual(
    expect.arrayContaining(["default-src 'self'", "frame-ancestors 'none'", "base-uri 'none'", "object-src 'none'"]),
  );
  expect(policy.filter((rule) => /script|unsafe/.test(rule))).toEqual(["style-src 'self' 'unsafe-inline'"]);

  for (const cookie of (await signIn({})).headers['set-cookie'])
    expect(cookie).toMatch(/HttpOnly; SameSite=(Lax|Strict)/);
  expect(await secureCookies({})).toEqual([false, false]);
  expect(await secureCookies({ 'x-forwarded-proto': 'https' })).toEqual([true, true]);
  for (const from of [{ origin: 'null' }, { origin: 'https://other.example' }, { 'sec-fetch-site': 'cross-site' }])
    expect((await signIn(from)).status).toBe(403);
});

test('behind a TLS proxy BRIDLE_URL is enough, whether or not the proxy passes on the name', async () => {
  const origin = 'https://bridle.example.com';
  await restartWith({ BRIDLE_URL: `${origin}/` });
  for (const headers of [{ origin }, { origin, host: 'bridle.example.com' }, {}])
    expect(await secureCookies(headers)).toEqual([true, true]);
  expect(await secureCookies({ origin: bridle.server.url })).toEqual([false, false]);
  expect((await signIn({ origin: 'http://bridle.example.com:81' })).status).toBe(403);
  expect((await get('/', { host: 'rebound.example' })).status).toBe(403);

  const slug = await user.publish(oneStep(set(1)));
  expect((await user.ok('GET', `/api/flows/${slug}`)).url).toBe(`${origin}/run/${slug}`);
  expect((await user.ok('POST', '/api/invites', { email: 'new@example.com' })).link).toMatch(`${origin}/invite#`);
});

test.each([
  { BRIDLE_URL: 'bridle.example.com' },
  { BRIDLE_URL: 'https://example.com/bridle' },
  { BRIDLE_TRUSTED_PROXIES: '10.0.0.0/' },
])('%o stops the start, with the setting’s name', (variables) =>
  bridle.restart(() =>
    expect(startServer({ ...bridle.options, variables })).rejects.toThrow(Object.keys(variables)[0]),
  ),
);

test('neither a flow’s answer nor a download can be taken for a page', async () => {
  const slug = await user.publish(flowOf({ reply: respond(PAGE) }, 'start>reply'));
  for (const [accept, type] of [
    ['text/html', 'application/json'],
    ['text/event-stream', 'text/event-stream'],
  ]) {
    const { headers, text } = await user.call(slug, {}, { accept });
    expect(text).toContain(PAGE);
    expect([headers.get('content-type'), headers.get('x-content-type-options')]).toEqual([type, 'nosniff']);
  }
  expect((await get(`/run/${slug}`, withKey)).status).toBe(405);

  const save = (name) => user.run(oneStep(tool('create_download', { name, content: PAGE })));
  for (const name of ['page.html', 'page.svg', 'page.js']) expect((await save(name)).status, name).toBe(500);
  const { run } = await save('page.txt');
  for (const approval of await user.approvals(run)) await user.decide(approval, 'approve');
  await user.until(run, 'succeeded');
  expect(await get((await user.step(run, 'step')).value.url, withKey)).toMatchObject({
    text: PAGE,
    headers: {
      'content-type': 'text/plain; charset=utf-8',
      'content-disposition': expect.stringMatching(/^attachment;/),
      'content-security-policy': expect.stringMatching(/^sandbox; default-src 'none';/),
      'x-content-type-options': 'nosniff',
    },
  });
});
