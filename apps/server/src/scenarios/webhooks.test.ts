import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { limits } from '@bridle/flow';
import { sign as signAsGitHub } from '@octokit/webhooks-methods';
import * as fc from 'fast-check';
import { Webhook as StandardWebhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { afterEach, expect, test, vi } from 'vitest';
import { flowOf, get, respond, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const owner = await bridle.account();
const stranger = bridle.withKey(undefined);
const SECRET = `whsec_${Buffer.from('the secret of this test!').toString('base64')}`;
const OTHER = `whsec_${Buffer.from('some other secret, older').toString('base64')}`;
afterEach(() => vi.useRealTimers());

function hooked(settings = {}, steps = { reply: respond({ input: '{{ input }}', request: '{{ request }}' }) }, input?) {
  const triggers = [{ kind: 'webhook', id: 'hook', enabled: true, ...settings }];
  const edges = Object.keys(steps).map((id, index, ids) => `${ids[index - 1] ?? 'start'}>${id}`);
  return flowOf({ start: { kind: 'start', config: { triggers, input } }, ...steps }, edges.join(' '));
}

async function open(flow, secret?, user = owner) {
  const slug = await user.publish(flow);
  const own = `/api/flows/${slug}/webhooks/hook`;
  const path = new URL((await user.ok('POST', `${own}/url`)).url).pathname;
  if (secret) await user.ok('PUT', `${own}/secret`, { secret });
  const send = (body = {}, headers = {}, query = '') => stranger.request('POST', path + query, body, headers);
  const runs = async () => (await user.ok('GET', `/api/runs?flow=${slug}`)).items;
  return { slug, own, path, send, runs };
}

/** Each sender's headers, from its own library. */
const signers = {
  github: async (body, secret = SECRET) => ({ 'x-hub-signature-256': await signAsGitHub(secret, body) }),
  stripe: (payload, secret = SECRET, at = Date.now()) => ({
    'stripe-signature': Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp: Math.floor(at / 1000) }),
  }),
  standard: (body, secret = SECRET, at = Date.now(), id = 'msg_1') => ({
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(at / 1000)),
    'webhook-signature': new StandardWebhook(secret).sign(id, new Date(at), body),
  }),
};

test('a delivery is on disk at its 202, with its query and chosen headers, and no customer, credential or URL', async () => {
  const { slug, path, send } = await open(hooked({ headers: ['X-Event', 'referer', 'x-absent'] }));
  const headers = { 'x-event': 'paid', referer: path, 'x-other': 'unchosen', authorization: 'Bearer of-the-sender' };
  const names = { 'bridle-customer': 'cus_1', 'bridle-conversation': 'talk', accept: 'text/event-stream' };
  const answer = await send({ callback: path }, { ...headers, ...names }, `?a=1&a=2&self=${encodeURIComponent(path)}`);
  expect([answer.status, answer.body]).toEqual([202, { run: answer.run }]);
  expect(bridle.onDisk()).toContain(answer.run);

  const run = await owner.until(answer.run, 'succeeded');
  const hidden = '/hooks/REDACTED';
  expect(run).toMatchObject({ trigger: 'webhook', customer: null, conversation: null });
  expect(run.output).toEqual({
    input: { callback: hidden },
    request: { query: { a: ['1', '2'], self: hidden }, headers: { 'x-event': 'paid', referer: hidden } },
  });
  const shown = ['/api/audit', `/api/flows/${slug}/export`, `/api/flows/${slug}/openapi.json`];
  const texts = await Promise.all(shown.map(async (route) => JSON.stringify(await owner.ok('GET', route))));
  expect(texts[0]).toContain('webhook.url_created');
  expect([bridle.onDisk(), ...texts].filter((text) => /brh_|of-the-sender|unchosen/.test(text))).toHaveLength(0);
  expect((await owner.ok('GET', `/api/flows/${slug}/webhooks`)).items[0].url).toBe(bridle.server.url + path);

  for (const name of ['Authorization', 'cookie', 'X-Api-Key', 'x-gitlab-token', 'Stripe-Signature'])
    expect((await owner.request('PUT', '/api/flows/greedy', hooked({ headers: [name] }))).text).toContain('credential');
});

test('a URL answers only while it is the latest, and on in the published version of its own flow', async () => {
  const user = await bridle.account({ admin: false });
  const { slug, own, path, send } = await open(hooked({ enabled: undefined }), undefined, user);
  const refusal = (await stranger.request('POST', `/hooks/brh_${'0'.repeat(52)}`, {})).body;
  expect(refusal.status).toBe(404);
  await user.ok('PUT', `/api/flows/${slug}`, hooked());
  expect((await send()).body).toEqual(refusal);
  await user.ok('POST', `/api/flows/${slug}/publish`);
  expect((await send()).status).toBe(202);
  expect((await stranger.request('GET', path)).status).toBe(405);

  const newUrl = async () => new URL((await user.ok('POST', `${own}/url`)).url).pathname;
  const statusAt = async (at) => (await stranger.request('POST', at, {})).status;
  const second = await newUrl();
  expect([await statusAt(path), await statusAt(second)]).toEqual([404, 202]);
  await user.ok('DELETE', own);
  expect(await statusAt(second)).toBe(404);

  const third = await newUrl();
  expect(await statusAt(third)).toBe(202);
  await user.ok('DELETE', `/api/flows/${slug}`);
  await user.publish(hooked(), slug);
  expect(await statusAt(third)).toBe(404);

  const fourth = await newUrl();
  expect(await statusAt(fourth)).toBe(202);
  const { id } = (await owner.ok('GET', '/api/accounts')).items.find(({ email }) => email === user.email);
  await owner.ok('PATCH', `/api/accounts/${id}`, { disabled: true });
  expect(await statusAt(fourth)).toBe(404);
});

test('it answers under any Host and to any site, but not for a body held back past a revocation', async () => {
  const { own, path, runs } = await open(hooked());
  const headers = { host: 'tunnel.example', origin: 'https://shop.example', expect: '100-continue' };
  async function statusAfter(meanwhile) {
    const sending = httpRequest(bridle.server.url + path, { method: 'POST', headers });
    await once(sending, 'continue');
    await meanwhile();
    const [response] = await once(sending.end('{}'), 'response');
    return response.resume().statusCode;
  }
  expect(await statusAfter(() => {})).toBe(202);
  expect(await statusAfter(() => owner.ok('DELETE', own))).toBe(404);
  expect(await runs()).toHaveLength(1);
});

test('one that waits gives the output, and of a failure only the run', async () => {
  const input = { type: 'object', required: ['n'] };
  const waiting = await open(hooked({ wait: true }, { reply: respond('{{ input.n }}', 201) }, input));
  for (const n of [7, 8])
    expect(await waiting.send({ n }, { 'idempotency-key': 'k' })).toMatchObject({ status: 201, body: 7 });
  const quick = await open(hooked({}, undefined, input));
  expect((await quick.send({})).body).toMatchObject({ status: 422, detail: 'input.n is required.' });

  const api = await startApi((_request, response) => json(response, { inside: true }, 500));
  const failed = await (await open(hooked({ wait: true }, { backend: get(api.url) }))).send();
  expect(failed.body).toMatchObject({ status: 500, code: 'run_failed', run: failed.run });
  expect(failed.text).not.toMatch(/backend|127\.0/);
  const parked = await (
    await open(hooked({ wait: true }, { now: tool('date_time', {}, { approval: 'always' }) }))
  ).send();
  expect([parked.status, parked.body]).toEqual([202, { run: parked.run }]);
});

test.each(Object.keys(signers))('%s: what its library signs is taken, and nothing else', async (signature) => {
  const sign = signers[signature];
  const { own, send, runs } = await open(hooked({ signature, wait: true }));
  expect((await send('{}', await sign('{}'))).body.detail).toContain('no signing secret');
  await owner.ok('PUT', `${own}/secret`, { secret: ` ${SECRET}\n` });
  expect(bridle.onDisk()).not.toContain(SECRET.slice(6));

  let sent = 0;
  const property = fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (text) => {
    const body = `{ "id": "evt_${++sent}",\r\n "text": ${JSON.stringify(text)} }\n`;
    const headers = await sign(body, SECRET, Date.now(), `msg_${sent}`);
    expect((await send(body.trim(), headers)).status).toBe(401);
    expect((await send(body, headers)).body.input).toEqual({ id: `evt_${sent}`, text });
  });
  await fc.assert(property, { seed: 8, numRuns: 8 });

  const good = await sign('{}');
  const damaged = Object.keys(good).flatMap((name) =>
    ['', 'é', good[name].slice(0, -1)].map((value) => ({ ...good, [name]: value })),
  );
  const times =
    signature === 'github' ? [] : [-400_000, 400_000].map((shift) => sign('{}', SECRET, Date.now() + shift));
  for (const headers of [{}, await sign('{}', OTHER), ...damaged, ...times])
    expect((await send('{}', headers)).body, JSON.stringify(headers)).toMatchObject({
      status: 401,
      code: 'invalid_signature',
    });
  expect(await runs()).toHaveLength(sent);
});

test('one of several signatures will do, but not one of another version or under an empty key', async () => {
  const at = Date.now() - 200_000;
  const stripe = await open(hooked({ signature: 'stripe' }), SECRET);
  const [[time, old], [, fresh]] = [OTHER, SECRET].map((key) =>
    signers.stripe('{}', key, at)['stripe-signature'].split(','),
  );
  expect((await stripe.send('{}', { 'stripe-signature': [time, old, fresh.replace('v1', 'v0')].join() })).status).toBe(
    401,
  );
  expect((await stripe.send('{}', { 'stripe-signature': [time, old, fresh, 'v0=00'].join() })).status).toBe(202);
  expect((await owner.request('PUT', `${stripe.own}/secret`, { secret: 'sk_live_123' })).status).toBe(422);

  const standard = await open(hooked({ signature: 'standard' }));
  const { secret } = await owner.ok('PUT', `${standard.own}/secret`, {});
  const headers = signers.standard('{}', secret, at);
  headers['webhook-signature'] =
    `v1a,AAAA ${signers.standard('{}', OTHER, at)['webhook-signature']} ${headers['webhook-signature']}`;
  expect((await standard.send('{}', headers)).status).toBe(202);
  const asSvix = Object.entries(headers).map(([name, value]) => [name.replace('webhook', 'svix'), value]);
  expect((await standard.send('{}', Object.fromEntries(asSvix))).body.duplicate).toBe(true);
  expect((await owner.request('PUT', `${standard.own}/secret`, { secret: 'whsec_!!!' })).status).toBe(422);

  const changed = await open(hooked({ signature: 'github' }), '!!!');
  await owner.publish(hooked({ signature: 'standard' }), changed.slug);
  const keyless = createHmac('sha256', '').update(`msg_1.${headers['webhook-timestamp']}.{}`).digest('base64');
  expect((await changed.send('{}', { ...headers, 'webhook-signature': `v1,${keyless}` })).status).toBe(401);
});

test('GitHub’s ping starts nothing, its forms are unpacked, and its delivery id tells a repeat', async () => {
  const { send, runs } = await open(hooked({ signature: 'github' }), SECRET);
  expect((await send('{}', { 'x-github-event': 'ping' })).status).toBe(401);
  expect((await send('{}', { 'x-github-event': 'ping', ...(await signers.github('{}')) })).status).toBe(200);
  const form = String(new URLSearchParams({ payload: '{"title":"Café & 1+1"}' }));
  const headers = { 'content-type': 'application/x-www-form-urlencoded', ...(await signers.github(form)) };
  const { run } = await send(form, { ...headers, 'x-github-delivery': 'one' });
  expect((await owner.read(run)).input).toEqual({ title: 'Café & 1+1' });
  expect((await send(form, { ...headers, 'x-github-delivery': 'one' }, '?x')).body).toEqual({ run, duplicate: true });
  for (const id of ['two', '', '']) await send(form, { ...headers, 'x-github-delivery': id });
  expect(await runs()).toHaveLength(3);

  const wary = await open(hooked({ signature: 'github', onceForEachBody: true }), SECRET);
  for (const id of ['one', 'two']) await wary.send(form, { ...headers, 'x-github-delivery': id }, '/');
  expect(await wary.runs()).toHaveLength(1);
});

test('while it has a secret, no import, publish or rollback lets an unsigned post in', async () => {
  const { slug, own, send } = await open(hooked());
  expect((await owner.request('PUT', `${own}/secret`, { secret: SECRET })).body.detail).toContain(
    'checks no signature',
  );
  await owner.publish(hooked({ signature: 'github' }), slug);
  await owner.ok('PUT', `${own}/secret`, { secret: SECRET });

  const opens = ['changes the signature of the webhook hook from github to none'];
  expect((await owner.ok('PUT', `/api/flow-imports/${slug}`, hooked())).triggers.opens).toEqual(opens);
  for (const [action, body] of Object.entries({ publish: {}, rollback: { version: 1 } }))
    expect((await owner.request('POST', `/api/flows/${slug}/${action}`, body)).body.detail).toContain('unsigned posts');
  expect([(await send()).status, (await send('{}', await signers.github('{}'))).status]).toEqual([401, 202]);

  await owner.ok('DELETE', `${own}/secret`);
  expect((await send()).status).toBe(401);
  expect((await owner.ok('POST', `/api/flows/${slug}/rollback`, { version: 1 })).opens).toEqual(opens);
  expect((await send()).status).toBe(202);
});

test('a flow that reads a customer warns of its webhook, whose run says that it has none', async () => {
  const api = await startApi((_request, response) => json(response, {}));
  const { slug, send } = await open(hooked({}, { orders: get(`${api.url}/{{ customer.id }}`) }));
  const { problems } = await owner.ok('GET', `/api/flows/${slug}`);
  expect(problems).toMatchObject([{ severity: 'warning', code: 'no_customer', path: ['triggers', 0] }]);
  expect((await owner.until((await send()).run, 'failed')).error.detail).toContain('a webhook starts has no customer');
});

test('a repeated delivery is ignored: at the same moment, after a restart, and days later', async () => {
  const hooks = {};
  for (const signature of ['none', ...Object.keys(signers)])
    hooks[signature] = await open(hooked({ signature }), signers[signature] && SECRET);
  async function deliver(signature, attempt) {
    // Stripe's event counts the endpoints that have yet to take it.
    const body = JSON.stringify({ id: 'evt_1', pending_webhooks: signature === 'stripe' ? attempt : 0 });
    const answer = await hooks[signature].send(
      body,
      (await signers[signature]?.(body)) ?? { 'idempotency-key': 'one' },
    );
    expect(answer.status).toBe(202);
    return answer.run;
  }
  const all = (attempt) => Promise.all(Object.keys(hooks).map((signature) => deliver(signature, attempt)));
  const [first, ...atOnce] = await Promise.all([1, 2, 3, 4].map(all));
  await bridle.restart();
  vi.setSystemTime(Date.now() + 20 * 86_400_000);
  for (const again of [...atOnce, await all(5)]) expect(again).toEqual(first);
  vi.useRealTimers();
  for (const { runs } of Object.values(hooks)) expect(await runs()).toHaveLength(1);

  expect((await owner.call(hooks.none.slug, {}, { 'idempotency-key': 'one' })).run).not.toBe(first[0]);
  expect((await hooks.none.send()).run).not.toBe((await hooks.none.send()).run);
});

test('only new, signed deliveries use up the rate, and wrong signatures bar only large bodies', async () => {
  const { slug, send } = await open(hooked({ signature: 'github', rate: 3 }), SECRET);
  const signed = async (body) => send(body, await signers.github(body));
  const large = JSON.stringify('x'.repeat(limits.webhookForgeryBytes));
  expect((await signed(large)).status).toBe(202);
  const wrong = await signers.github('{}', OTHER);
  for (let count = 0; count < limits.webhookForgeriesPerMinute; count++)
    expect((await send(large, wrong)).status).toBe(401);
  expect((await send(large, wrong)).status).toBe(429);

  for (const body of ['1', '1', '1', '2']) expect((await signed(body)).status).toBe(202);
  const refused = await signed('3');
  expect([refused.body.code, Number(refused.headers.get('retry-after')) > 0]).toEqual(['rate_limited', true]);
  expect((await signed('2')).body.duplicate).toBe(true);
  expect((await owner.call(slug)).status).toBe(200);
  expect((await owner.ok('GET', `/api/flows/${(await open(hooked())).slug}/webhooks`)).items[0].live.rate).toBe(600);
});

test('a renamed webhook keeps its URL, its secret and its repeats, through an import and a rollback', async () => {
  const { slug, send, runs } = await open(hooked({ signature: 'github' }), SECRET);
  const deliver = async (id) => (await send('{}', { ...(await signers.github('{}')), 'x-github-delivery': id })).status;
  await deliver('one');
  const renamed = { id: 'issues', firstId: 'hook' };
  const imported = await owner.ok('PUT', `/api/flow-imports/${slug}`, hooked({ ...renamed, signature: 'github' }));
  expect(imported.triggers).toEqual({ off: [], stopping: [], opens: [] });
  await owner.ok('POST', `/api/flows/${slug}/publish`);
  expect([await deliver('one'), await deliver('two'), (await send()).status]).toEqual([202, 202, 401]);
  expect(await runs()).toHaveLength(2);
  await owner.ok('PUT', `/api/flows/${slug}/webhooks/issues/secret`, { secret: SECRET });
  expect((await owner.ok('GET', `/api/flows/${slug}/webhooks`)).items).toMatchObject([{ id: 'hook', live: renamed }]);

  await owner.ok('PUT', `/api/flows/${slug}`, hooked(renamed));
  expect((await owner.request('POST', `/api/flows/${slug}/publish`)).body.detail).toContain('unsigned posts');
  await owner.ok('POST', `/api/flows/${slug}/rollback`, { version: 1 });
  expect(await deliver('three')).toBe(202);
});
