import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { startServer } from '@bridle/egress/testing';
import { apiUser, compileCache, eventually, flowOf, get, oneStep, post, respond } from '@bridle/server/testing';
import { afterAll, expect, onTestFinished, test } from 'vitest';

const main = join(import.meta.dirname, 'main.ts');
const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
const env = { ...compileCache, BRIDLE_DATA: folder, BRIDLE_ALLOW_HOSTS: '127.0.0.1' };
const bridle = (args, input = '') =>
  spawnSync(process.execPath, [main, ...args.split(' ')], { env, input, encoding: 'utf8' });

async function serve() {
  const child = spawn(process.execPath, [main, 'serve', '--port', '0'], { env });
  const logged = [];
  createInterface(child.stderr).on('line', (line) => logged.push(line));
  const printed = String(await once(child.stdout, 'data'));
  const stop = (signal) => child.kill(signal) && once(child, 'close');
  return { printed, logged, url: /http:\S+/.exec(printed)[0], stop };
}

let server = await serve();
let user = null;
afterAll(async () => {
  await server.stop('SIGKILL');
  rmSync(folder, { recursive: true });
});

test('serve binds to loopback and prints the set-up link; accounts and keys can be added beside it', async () => {
  expect(server.printed).toMatch(/http:\/\/127\.0\.0\.1:\d+\/setup#[\w-]{32}\n/);
  expect(bridle('user add Ann@example.com --credits 50 --password-stdin', 'a long password\r\n').status).toBe(0);
  const { stdout } = bridle('key create ann@example.com');
  expect(stdout).toMatch(/^brk_\w+\n$/);
  user = apiUser(() => server.url, stdout.trim());
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: 50, spent: 0 });
  await user.ok('POST', '/api/auth/sign-in/email', { email: 'ann@example.com', password: 'a long password' });
});

test('user reset sets a new password beside a running server, and ends the sessions', async () => {
  const nobody = apiUser(() => server.url, undefined);
  const signIn = (password) =>
    nobody.request('POST', '/api/auth/sign-in/email', { email: 'ann@example.com', password });
  const cookie = (await signIn('a long password')).headers.getSetCookie()[0].split(';')[0];
  expect(bridle('user reset Ann@example.com --password-stdin', 'another password\n').status).toBe(0);
  expect((await nobody.request('GET', '/api/flows', undefined, { cookie })).status).toBe(401);
  expect([(await signIn('a long password')).status, (await signIn('another password')).status]).toEqual([401, 200]);
});

test.each([
  ['user reset bob@example.com --password-stdin', 'a long password', /no account for bob@example.com/, 2],
  ['user add ann@example.com --password-stdin', 'a long password', /already an account/, 1],
  ['user add bob@example.com --password-stdin', 'short', /at least 8 characters/, 2],
  ['user add bob@example.com', '', /--password-stdin/, 2],
  ['key create bob@example.com', '', /no account for bob@example.com/, 2],
  ['serve --port 0', '', /Another Bridle server/, 1],
])('bridle %s fails with one line that says why', (args, input, message, exitCode) => {
  const { status, stdout, stderr } = bridle(args, input);
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([exitCode, '', [expect.stringMatching(message)]]);
});

test('after SIGKILL, finished steps stand, a read is repeated at no charge, and a write waits for a person', async () => {
  let isHolding = true;
  const api = await startServer(({ url }, response) => (isHolding && url !== '/first') || response.end(url));
  onTestFinished(api.close);
  const nodes = {
    first: post(`${api.url}/first`),
    read: get(`${api.url}/read`),
    write: post(`${api.url}/write`),
    reply: respond('{{ first.body }}{{ read.body }}'),
  };
  const { run } = await user.run(
    flowOf(nodes, 'start>first first>read first>write read>reply write>reply'),
    {},
    { prefer: 'respond-async' },
  );
  await eventually(() => expect(api.requests).toHaveLength(3));
  await server.stop('SIGKILL');
  isHolding = false;
  server = await serve();

  await user.until(run, 'waiting');
  const [question] = await user.approvals(run);
  expect(question).toMatchObject({ kind: 'unknown_outcome', node: 'write' });
  await user.decide(question, 'done');
  expect(await user.until(run, 'succeeded')).toMatchObject({ output: '/first/read', credits: 3 });
  expect(api.requests.map(({ url }) => url).sort()).toEqual(['/first', '/read', '/read', '/write']);
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: 47, spent: 3 });
});

test('SIGTERM lets a run in flight finish and answer', async () => {
  const asked = Promise.withResolvers();
  const api = await startServer((_request, response) => asked.resolve(response));
  onTestFinished(api.close);
  const answer = user.run(oneStep(post(api.url)));
  const response = await asked.promise;
  const stopped = server.stop('SIGTERM');
  await eventually(() => expect(server.logged.join()).toContain('stopping'));
  response.end('late');
  const [code] = await stopped;
  expect([code, (await answer).body.body]).toEqual([0, 'late']);
  const lines = server.logged.map((line) => JSON.parse(line).msg);
  expect(lines.sort()).toEqual(['run taken over', 'started', 'stopped', 'stopping']);
});
