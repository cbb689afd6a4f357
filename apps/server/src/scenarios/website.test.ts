import { limits } from '@bridle/flow';
import { expect, onTestFinished, test, vi } from 'vitest';
import { flowOf, get, oneStep, respond, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';
import { publishForShop, SHOP, visitorOf, withWebsite } from '../testing/site-visitor.ts';

const bridle = await startBridle();
const owner = await bridle.account();
const echo = flowOf({ reply: respond({ answer: 'You said {{ input.message }}', order: 'private' }) }, 'start>reply');
const limitedKey = async (flow, more = {}) => {
  const { id, key } = await owner.ok('POST', '/api/keys', { name: 'Site', flow, ...more });
  return { id, ...bridle.withKey(key) };
};

function moveClock(seconds) {
  vi.setSystemTime(Date.now() + seconds * 1000);
  onTestFinished(() => vi.useRealTimers());
}

test('a token runs its flow for its customer and conversation, and names no other', async () => {
  const [slug, other] = [await publishForShop(owner, echo), await publishForShop(owner, echo)];
  const key = await limitedKey(slug);
  const visitor = await visitorOf(bridle, key, slug, { customer: 'ada' });
  const { body, headers } = await visitor.say('Hi', { 'bridle-customer': 'bob', 'bridle-conversation': 'his' });
  expect(body).toEqual({ id: expect.any(String), status: 'answered', text: 'You said Hi' });
  expect([...headers.keys()].filter((name) => name.startsWith('bridle'))).toEqual([]);
  expect(await owner.read(body.id)).toMatchObject({ trigger: 'site', customer: 'ada', conversation: 'visit' });
  expect((await visitor.post({ message: 'Hi', customer: 'bob' })).status).toBe(422);
  expect(bridle.onDisk()).not.toContain(visitor.token);

  const elsewhere = await visitorOf(bridle, owner, other, { customer: 'ada' });
  for (const [method, path] of [
    ['POST', elsewhere.path],
    ['POST', `/run/${slug}`],
    ['POST', `/api/flows/${slug}/site-tokens`],
    ['GET', `/api/runs/${body.id}`],
  ])
    expect((await visitor.request(method, path)).status, path).toBe(401);
  expect((await owner.request('POST', visitor.path, { message: 'Hi' })).status).toBe(401);
  expect((await key.request('POST', `/api/flows/${other}/site-tokens`, { conversation: 'a' })).status).toBe(404);

  const renewed = await visitorOf(bridle, key, slug, { customer: 'ada' });
  expect((await renewed.read(body.id)).body).toEqual(body);
  const strangers = [{ customer: 'bob' }, {}, { customer: 'ada', conversation: 'another' }];
  for (const stranger of [elsewhere, ...(await Promise.all(strangers.map((as) => visitorOf(bridle, key, slug, as))))]) {
    expect((await stranger.read(body.id)).status).toBe(404);
    expect(stranger.thread).not.toBe(renewed.thread);
  }
  const called = await key.call(slug, { message: 'Hi' }, { 'bridle-customer': 'ada', 'bridle-conversation': 'visit' });
  expect((await renewed.read(called.run)).status).toBe(404);
});

test('only the origins that the owner allows get an answer, on these routes alone', async () => {
  const slug = await owner.publish(withWebsite(echo, { origins: [] }));
  const visitor = await visitorOf(bridle, owner, slug);
  const preflight = (origin, path = visitor.path) =>
    bridle.withKey(undefined).request('OPTIONS', path, undefined, { origin });
  const allowed = ({ headers }) => headers.get('access-control-allow-origin');
  const allow = (...origins) => owner.request('PUT', `/api/flows/${slug}`, withWebsite(echo, { origins }));
  expect((await visitor.say()).status).toBe(403);

  await allow(' Shop.Example:443/');
  expect((await visitor.say()).status).toBe(403);
  expect((await owner.ok('POST', `/api/flows/${slug}/publish`)).opens).toEqual([
    `lets pages of ${SHOP} use the website`,
  ]);
  for (const bad of ['*', 'https://*.example.com', 'https://shop.example/help', 'file:///page.html'])
    expect((await allow(bad)).status, bad).toBe(422);
  const { status, headers } = await preflight(SHOP);
  expect([status, allowed({ headers }), headers.get('access-control-allow-credentials')]).toEqual([204, SHOP, null]);
  expect(allowed(await preflight(SHOP, `/run/${slug}`))).toBeNull();
  // The page must be able to read that its token is stale.
  expect(allowed(await visitor.say('Hi', { authorization: 'Bearer stale' }))).toBe(SHOP);
  for (const origin of ['http://shop.example', 'https://shop.example:8443', 'https://a.shop.example', 'null']) {
    for (const refused of [await preflight(origin), await visitor.say('Hi', { origin })])
      expect([refused.status, allowed(refused)], origin).toEqual([403, null]);
  }
  expect((await owner.ok('GET', `/api/runs?flow=${slug}`)).items).toEqual([]);
});

test('a token dies with its time, key, customer, flow and account', async () => {
  const slug = await publishForShop(owner, echo);
  const member = await bridle.account({ admin: false });
  const memberId = (await owner.ok('GET', '/api/accounts')).items.find(({ email }) => email === member.email).id;
  const [key, doomed] = [await limitedKey(slug), await publishForShop(owner, echo)];
  const brief = await limitedKey(slug, { expiresAt: new Date(Date.now() + 120_000).toISOString() });
  await owner.ok('PUT', '/api/customers/gone', { fields: {} });
  const deaths = [
    [await visitorOf(bridle, key, slug), () => owner.ok('DELETE', `/api/keys/${key.id}`)],
    [await visitorOf(bridle, owner, slug, { customer: 'gone' }), () => owner.ok('DELETE', '/api/customers/gone')],
    [
      await visitorOf(bridle, owner, doomed),
      () => owner.ok('DELETE', `/api/flows/${doomed}`).then(() => owner.publish(echo, doomed)),
    ],
    [
      await visitorOf(bridle, member, await publishForShop(member, echo)),
      () => owner.ok('PATCH', `/api/accounts/${memberId}`, { disabled: true }),
    ],
    [await visitorOf(bridle, owner, slug, { seconds: 60 }), () => moveClock(61)],
    [await visitorOf(bridle, brief, slug), () => moveClock(60)],
  ];
  for (const [index, [{ request, path }, kill]] of deaths.entries()) {
    expect((await request('POST', path, { message: 'Hi' })).status, `${index}`).toBe(200);
    await kill();
    expect((await request('POST', path, { message: 'Hi' })).status, `${index}`).toBe(401);
  }
});

test('a conversation’s rate holds across its tokens, and a message’s size is bounded', async () => {
  const slug = await publishForShop(owner, echo);
  const visitors = [await visitorOf(bridle, owner, slug), await visitorOf(bridle, owner, slug)];
  const [visitor] = visitors;
  const longest = '語'.repeat(limits.siteMessageCharacters);
  expect((await visitor.say(`${longest}!`)).body).toMatchObject({
    status: 422,
    detail: expect.stringContaining('at most 4000 characters'),
  });
  expect((await visitor.say(longest.repeat(10))).status).toBe(413);
  expect((await visitor.say(' \n')).status).toBe(422);

  const most = limits.siteMessagesPerMinute;
  const answers = await Promise.all(Array.from({ length: most + 5 }, (_, index) => visitors[index % 2].say(longest)));
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(most).fill(200), ...Array(5).fill(429)]);
  expect(Number((await visitor.say()).headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await (await visitorOf(bridle, owner, slug, { conversation: 'other' })).say()).status).toBe(200);
});

test('the key’s budget and the flow’s rate apply, and neither is told of', async () => {
  const flow = flowOf({ now: tool('date_time', {}), reply: respond('Done') }, 'start>now now>reply');
  flow.nodes[0].config = { rate: 2 };
  const slug = await publishForShop(owner, flow);
  const key = await limitedKey(slug);
  await owner.ok('PUT', `/api/budgets/key/${key.id}`, { day: { credits: 1 } });
  const visitor = await visitorOf(bridle, key, slug);
  expect((await visitor.say()).body.text).toBe('Done');
  const { body } = await visitor.say();
  expect(body).toMatchObject({ status: 500, code: 'no_answer', detail: 'Sorry, this message could not be answered.' });
  expect((await owner.read(body.run)).error.code).toBe('budget_exceeded');
  expect((await visitor.say()).body).toMatchObject({ status: 503, code: 'unavailable' });
});

test('a failure and a flow’s own error get the same apology', async () => {
  const api = await startApi((_request, response) => response.writeHead(500).end('private'));
  const own = flowOf({ reply: respond({ problem: 'private' }, 400) }, 'start>reply');
  for (const flow of [oneStep(get(api.url)), own]) {
    const visitor = await visitorOf(bridle, owner, await publishForShop(owner, flow));
    const [plain, streamed] = [await visitor.say(), await visitor.stream()];
    const read = await visitor.read(streamed.id);
    expect([plain.status, streamed.last.status, read.body.status]).toEqual([500, 'failed', 'failed']);
    expect(plain.text + streamed.text + read.text).not.toMatch(/private|step|reply|127\.0|http_/);
  }
});

test('a website needs its trigger on, and all its visitors share one rate', async () => {
  const slug = await owner.publish(withWebsite(echo, { rate: 2 }));
  const visitors = await Array.fromAsync('abc', (conversation) => visitorOf(bridle, owner, slug, { conversation }));
  expect(await Array.fromAsync(visitors, async ({ say }) => (await say()).status)).toEqual([200, 200, 503]);
  expect((await owner.call(slug, { message: 'Hi' })).status).toBe(200);
  const listed = async () => (await owner.ok('GET', '/api/flows')).items.find((flow) => flow.slug === slug).triggers;
  await owner.ok('PUT', `/api/flows/${slug}`, withWebsite(echo, { enabled: false }));
  expect(await listed()).toEqual(['website']);

  await owner.ok('POST', `/api/flows/${slug}/publish`);
  const [{ say, request, path }] = visitors;
  const mint = await owner.request('POST', `/api/flows/${slug}/site-tokens`, { conversation: 'a' });
  const withNoOrigin = await request('POST', path, { message: 'Hi' });
  expect([mint.status, (await say()).status, withNoOrigin.status, await listed()]).toEqual([422, 403, 401, []]);
  const { opens } = await owner.ok('POST', `/api/flows/${slug}/rollback`, { version: 1 });
  expect(opens).toEqual(['switches on the website']);
});
