import { loopbackCertificate } from '@bridle/egress/testing';
import { builtInCatalog, validateFlow } from '@bridle/flow';
import { scanFlow } from '@bridle/scan';
import { Store } from '@bridle/store';
import { expect, test } from 'vitest';
import { flowOf, oneAgent, oneStep, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';
import { stages } from '../testing/stages.ts';

const MASTER_KEY = 'ab'.repeat(32);
const bridle = await startBridle({ BRIDLE_MASTER_KEY: MASTER_KEY, BRIDLE_ALLOW_HOSTS: '' });
const user = await bridle.account();
const PASSWORD = 'p@ss/w:rd#9f8e7d';
const shop = { connector: 'postgres', host: 'db.example', database: 'shop', user: 'ann' };
const put = (body, name = 'db', by = user) => by.request('PUT', `/api/connections/${name}`, body);
const query = (fixed, more = {}) => tool('sql', fixed, { connection: 'db', ...more });
const opened = (name) =>
  bridle.withDatabase((database) =>
    new Store(database, undefined, MASTER_KEY).of(user.workspace).connections.open(name),
  );

test.each([
  [`postgres://ann:${PASSWORD}@db.example/shop`, { port: 5432, tls: 'verify' }],
  [
    `postgresql://ann:${encodeURIComponent(PASSWORD)}@DB.example:6543/shop?sslmode=require&channel_binding=require`,
    { port: 6543, tls: 'verify' },
  ],
  [` DATABASE_URL="postgres://ann:${PASSWORD}@db.example/shop?sslmode=disable"\n`, { tls: 'off' }],
  [`jdbc:postgresql://[::1]/shop?user=ann&password=${encodeURIComponent(PASSWORD)}`, { host: '::1', tls: 'off' }],
  [`mysql://ann:${PASSWORD}@db/shop?ssl-mode=REQUIRED`, { host: 'db', port: 3306, tls: 'verify' }],
])('a pasted URL is read: %s', async (url, settings) => {
  const { body } = await put({ connector: url.startsWith('mysql') ? 'mysql' : 'postgres', url });
  expect(body.settings).toMatchObject({ host: 'db.example', database: 'shop', user: 'ann', ...settings });
  expect((await opened('db')).credentials).toEqual({ password: PASSWORD });
});

test('what cannot be a connection is refused by its field, and never quoted', async () => {
  const url = `postgres://ann:${PASSWORD}@db.example/shop`;
  for (const [body, field] of [
    [{ connector: 'mysql', url }, 'url'],
    [{ connector: 'postgres', url: `${url}?host=/var/run` }, 'url'],
    [{ ...shop, host: '/var/run/postgresql' }, 'host'],
    [{ ...shop, host: 'db.example:5432' }, 'host'],
    [{ ...shop, user: undefined }, 'user'],
    [{ ...shop, ca: 'root.crt' }, 'ca'],
    [{ ...shop, tls: 'verify-ca' }, 'ca'],
    [{ connector: 'oracle' }, 'connector'],
  ]) {
    const { status, body: problem, text } = await put(body);
    expect([status, problem.detail.split(':')[0], text.includes('9f8e7d')]).toEqual([422, field, false]);
  }
});

test('a password stays only while all that decides who gets it does, and is never shown', async () => {
  await put({ ...shop, password: PASSWORD });
  for (const change of [
    { host: 'evil.example' },
    { port: 1 },
    { user: 'bob' },
    { tls: 'off' },
    { ca: loopbackCertificate() },
    { connector: 'mysql', port: 5432 },
  ])
    expect((await put({ ...shop, ...change })).body.detail).toContain('Enter it again');
  await put({ ...shop, database: 'other' });
  expect(await opened('db')).toMatchObject({ settings: { database: 'other' }, credentials: { password: PASSWORD } });
  await put({ ...shop, ca: loopbackCertificate(), password: PASSWORD }, 'pinned');
  const shown = await Array.fromAsync(['connections', 'audit?topic=connection'], (path) =>
    user.request('GET', `/api/${path}`),
  );
  expect(shown[1].body.items[0]).toMatchObject({ action: 'connection.stored', target: 'pinned' });
  expect(shown.map(({ text }) => text).join() + bridle.onDisk()).not.toMatch(/9f8e7d|PRIVATE KEY/);
});

test('a private address is refused, at no cost', async () => {
  const api = await startApi();
  await put({ ...shop, host: '127.0.0.1', port: api.port, password: '' }, 'inside');
  const { body, run } = await user.run(oneStep(query({ query: 'delete from a' }, { connection: 'inside' })));
  expect([body.code, (await user.read(run)).credits]).toEqual(['address_blocked', 0]);
  expect(await user.ok('POST', '/api/connections/inside/test')).toEqual({
    ok: false,
    detail: expect.stringContaining(`add ${api.host} to`),
  });
});

test('validation keeps a query its author’s, and finds what it lacks', async () => {
  const problemsOf = async (flow) =>
    (await user.request('PUT', '/api/flows/checked', flow)).body.problems
      .map(({ severity, detail }) => `${severity}: ${detail}`)
      .join('\n');
  const attached = (node) => oneAgent({ script: [{ text: 'Hi' }] }, { node });
  for (const [flow, expected] of [
    [oneStep(query({ query: "select '{{ input.a }}'" })), /^error: "query" takes no template/],
    [attached(query({}, { fill: { query: { type: 'string' } } })), /^error: A model may not write "query"/],
    [attached(query({})), /^error: sql needs "query"\. Set it\.$/],
    [oneStep(query({ query: 'select :a, :b', params: { a: 1 } })), /^error: sql needs "params.b"/],
    [oneStep(query({ query: 'select 1; drop table a' })), /^error: A query is one statement/],
    [oneStep(query({ query: 'select 1' }, { connection: undefined })), /^error: sql needs a connection/],
    [oneStep(query({ query: 'select 1' }, { connection: 'nope' })), /^warning: There is no connection "nope"/],
    [oneStep(query({ query: 'select :a', params: { a: '{{ secrets.A }}' } })), /^error: Only the parameters/],
    [oneStep(tool('delay', { seconds: 1 }, { connection: 'db' })), /^error: delay takes no connection/],
  ])
    expect(await problemsOf(flow)).toMatch(expected);
});

test('the scan takes rows for private text that strangers wrote, and a statement for what it does', () => {
  const context = { tools: builtInCatalog };
  const found = (flow) => scanFlow(validateFlow(flow, context), context).map(({ category }) => category);
  const helper = (tools) => oneAgent({ script: [{ text: 'Hi' }] }, tools);
  const unasked = (text) => helper({ it: query({ query: text }, { approval: 'never' }) });
  expect(found(unasked('delete from a where b = :b'))).toContain('EXCESSIVE_AGENCY');
  expect(found(unasked('select a from a where b = :b'))).not.toContain('EXCESSIVE_AGENCY');
  const leak = flowOf(
    {
      read: query({ query: 'select * from a' }),
      send: tool('http_request', { url: '{{ read.rows[0].url }}', params: { a: '{{ read.rows[0].a }}' } }),
    },
    'start>read read>send',
  );
  expect(found(leak)).toContain('DATA_EXFILTRATION');
});

test('a promotion and an import name a connection that is lacking, and a live one is its publishers’', async () => {
  const { staging, production, preview } = await stages(bridle);
  await put({ ...shop, password: PASSWORD }, 'db', staging);
  const slug = await staging.publish(oneStep(query({ query: 'select 1' })));
  expect((await preview(slug)).lacks).toMatchObject([{ kind: 'connection', name: 'db', blocks: true }]);
  const exported = await staging.request('GET', `/api/flows/${slug}/export`);
  expect((await production.ok('POST', '/api/flow-imports', exported.text)).needs.connections).toEqual(['db']);
  expect((await staging.ok('GET', '/api/connections')).items).toMatchObject([{ flows: [slug] }]);

  await staging.ok('PATCH', `/api/workspaces/${staging.workspace}`, { onlyOwnersPublish: true });
  const editor = await bridle.member(staging, staging.workspace, 'editor');
  const answers = [
    await put({ ...shop, database: 'other' }, 'db', editor),
    await editor.request('DELETE', '/api/connections/db'),
    await put(shop, 'draft', editor),
  ];
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 200]);
});
