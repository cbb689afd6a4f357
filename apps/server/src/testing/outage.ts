import { expect } from 'vitest';
import { apiUser } from './api-user.ts';
import { flowOf, get, oneStep, post, set } from './flows.ts';
import { PASSWORD } from './harness.ts';
import { ASYNC, atLast, runOf, whenItIs } from './real-processes.ts';
import { publishForShop, visitorOf } from './site-visitor.ts';

/** One request of each kind that must store something, by name. */
async function storingRequests(server, user, email, api) {
  const flow = oneStep(post(`${api.url}/refused`));
  flow.nodes[0].config.triggers = [{ kind: 'webhook', id: 'hook', enabled: true }];
  const slug = await user.publish(flow);
  const pure = await user.publish(oneStep(set(1)));
  const hook = new URL((await user.ok('POST', `/api/flows/${slug}/webhooks/hook/url`)).url).pathname;
  const withKey = (key) => apiUser(() => server.url, key);
  const visitor = await visitorOf({ withKey }, user, await publishForShop(user, oneStep(post(`${api.url}/refused`))));
  await user.ok('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl: api.url });
  const chat = await user.ok('POST', '/api/conversations', { model: 'fake/any' });
  const { run: parked } = await user.run(oneStep(post(`${api.url}/approved`, { approval: 'always' })));
  const [question] = await user.approvals(parked);
  const signIn = () => withKey(undefined).request('POST', '/api/auth/sign-in/email', { email, password: PASSWORD });
  const cookie = (await signIn()).headers.getSetCookie()[0].split(';')[0];
  const bySession = (...sent) => withKey(undefined).request(...sent, { cookie, origin: server.url });
  const messages = [{ role: 'user', content: 'Hi' }];
  const complete = (stream) =>
    user.request('POST', '/v1/chat/completions', { model: pure, messages, stream }, { 'x-stainless-retry-count': '0' });
  const requests = {
    waiting: () => user.call(slug),
    'with no write': () => user.call(pure),
    async: () => user.call(slug, {}, ASYNC),
    keyed: () => user.call(slug, {}, { 'idempotency-key': 'once' }),
    streamed: () => user.call(slug, {}, { accept: 'text/event-stream' }),
    webhook: () => withKey(undefined).request('POST', hook, {}),
    website: () => visitor.say(),
    completion: () => complete(false),
    'streamed completion': () => complete(true),
    chat: () => user.request('POST', `/api/conversations/${chat.id}/messages`, { text: 'Hi' }),
    decision: () => user.decide(question, 'approve'),
    cancel: () => user.request('POST', `/api/runs/${parked}/cancel`),
    flow: () => user.request('PUT', '/api/flows/new', flow),
    secret: () => user.request('PUT', '/api/secrets/NEW', { value: 'a value', origins: [api.url] }),
    'key, by session': () => bySession('POST', '/api/keys', { name: 'New' }),
    'sign-in': signIn,
    'sign-out': () => bySession('POST', '/api/auth/sign-out', undefined),
  };
  return { requests, slug, parked, question };
}

/**
 * Takes the storage from a server that has runs under way, and gives it back. `during` may check more.
 * The runs go on in the same process, and nothing that was refused has happened.
 */
export async function goThroughOutage({ server, account, api }, { begin, during, end }) {
  const user = server.as(account);
  const { requests, slug, parked, question } = await storingRequests(server, user, account.email, api);
  const reading = await user.publish(
    flowOf({ look: get(`${api.url}/held-look`), save: post(`${api.url}/save`) }, 'start>look look>save'),
  );
  const writing = await user.publish(oneStep(post(`${api.url}/held-write`)));
  const underWay = [user.call(reading), user.call(writing)];
  await Promise.all([api.sees('/held-look'), api.sees('/held-write'), runOf(user, reading)]);

  await begin();
  api.release();
  for (const { status, body, headers } of await Promise.all(underWay)) {
    expect([status, body.run, body.detail]).toEqual([
      503,
      expect.stringMatching(/^run_/),
      expect.stringContaining('is stored and goes on'),
    ]);
    expect([headers.get('bridle-run'), headers.get('location')]).toEqual([body.run, `/api/runs/${body.run}`]);
  }
  const answers = await Array.fromAsync(Object.entries(requests), async ([name, send]) => ({
    name,
    ...(await send()),
  }));
  expect(answers.filter(({ status }) => status !== 503).map(({ name, status }) => `${name}: ${status}`)).toEqual([]);
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: slug, arguments: {} } };
  const mcp = await user.request('POST', '/mcp', call, { accept: 'application/json, text/event-stream' });
  expect(mcp.text).toContain('storage_unavailable');
  for (let count = 0; count < 200; count++) expect((await user.call(slug)).status).toBe(503);
  await during(user);
  await end();

  await whenItIs(user, await runOf(user, reading), 'succeeded');
  const { id } = await whenItIs(user, await runOf(user, writing), 'waiting');
  expect(await user.approvals(id)).toMatchObject([{ kind: 'unknown_outcome' }]);
  await atLast(async () => expect((await user.decide(question, 'approve')).status).toBe(200));
  await whenItIs(user, parked, 'succeeded');
  expect(['/save', '/held-write', '/approved', '/refused'].map(api.count)).toEqual([1, 1, 1, 0]);
  expect((await requests.keyed()).status).toBe(200);
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: 95, spent: 5 });
  expect(server.log.split('\n').length).toBeLessThan(80);
  expect(server.log).not.toContain('unhandled');
}
