import { readFileSync } from 'node:fs';
import { startServer } from '@bridle/egress/testing';
import { flowBundle } from '@bridle/flow';
import { startSmtpServer } from '@bridle/tools/testing';
import { afterAll, expect, test } from 'vitest';
import { testBundles } from '../commands/test-file.ts';
import {
  connectModel,
  eventually,
  flowOf,
  get,
  json,
  oneAgent,
  oneStep,
  post,
  respond,
  startBridle,
  tool,
} from '../testing/index.ts';
import { bundledPython } from '../testing/own-tools.ts';

const bridle = await startBridle();
const user = await bridle.account();
const other = await startServer((_request, response) => json(response, { moved: true }));
const api = await startServer(({ url }, response) => {
  if (url === '/moved') response.writeHead(302, { location: other.url }).end();
  else json(response, { ok: true }, url === '/gone' ? 404 : 200);
});
const closed = await startServer(() => {});
await closed.close();
const smtp = await startSmtpServer();
afterAll(() => Promise.all([api.close(), other.close(), smtp.close()]));
const [host, otherHost] = [api, other].map(({ url }) => new URL(url).host);

await user.ok('PUT', '/api/mail', { url: smtp.url, from: 'bridle@example.com' });
for (const [name, value] of Object.entries({
  LIVE: 'live-0123456789',
  TEST: 'test-0123456789',
  HOOK: `${api.url}/hook`,
}))
  await user.ok('PUT', `/api/secrets/${name}`, { value, origins: [api.url] });
await user.ok('PUT', '/api/customers/ann', { fields: { email: 'ann@example.com', phone: '+4712345678', seats: 41 } });
await user.ok('PUT', '/api/tools/fetcher', {
  kind: 'python',
  source: `import urllib.request\ndef run(url: str):\n    try:\n        return urllib.request.urlopen(url).status\n    except Exception:\n        return 0\n`,
});

/** Replays an export as `bridle test` does: with no secret, customer or mail server. */
const { promise: isOver, resolve: finish } = Promise.withResolvers();
const { promise: lent, resolve: lend } = Promise.withResolvers();
const scratch = testBundles((run) => {
  lend(run);
  return isOver;
});
afterAll(() => {
  finish();
  return scratch;
});
const testFile = async (file) => (await lent)(flowBundle.parse(file));

/** Saves a run of a flow as its test case. Gives the way to replay that on a draft, here and from its export. */
async function recorded(flow, decision = 'approve') {
  const slug = await user.publish(flow);
  const { run, status } = await user.call(slug, {}, { 'bridle-customer': 'ann' });
  if (status === 202) await user.decide((await user.approvals(run))[0], decision);
  await eventually(async () => expect((await user.read(run)).status).toMatch(/succeeded|failed/));
  await user.ok('POST', `/api/flows/${slug}/tests`, { run, name: 'As it was' });
  async function replay(draft) {
    await user.ok('PUT', `/api/flows/${slug}`, draft);
    const [here] = (await user.ok('POST', `/api/flows/${slug}/test-results`)).items;
    const [elsewhere] = await testFile(await user.ok('GET', `/api/flows/${slug}/export?tests=true`));
    return [here, elsewhere].map(({ differences }) => differences.join(' '));
  }
  return { slug, run, replay };
}

const request = (fixed, more = {}) => oneStep(tool('http_request', { url: api.url, ...fixed }, more));
const mail = (to, allow) => oneStep(tool('send_email', { to, subject: 'Hi', text: 'Hello' }, { allow }));
const caught = (step) => flowOf({ step, reply: respond('{{ step.error.code }}') }, 'start>step step:error>reply');
const checked = (edges) =>
  flowOf({ check: { kind: 'approval', config: { message: 'Pay?' } }, pay: post(api.url) }, `start>check ${edges}`);
const asked = (more) => oneAgent({ model: 'fake/any' }, { pay: post(api.url, more) });

/** What changes, the flow for each of two values, and what the test case then says. */
const changes = [
  ['an allow list', (allow) => request({}, { allow }), [host], ['a.example'], /not on the list/],
  ['the allow list of a model’s tool', (allow) => asked({ allow }), [host], [], /"pay" is refused: .* not on the list/],
  ['an allow list that refused', (allow) => caught(get(api.url, { allow })), [], [host], /refused by its allow list/],
  [
    'where a redirect may lead',
    (allow) => oneStep(get(`${api.url}/moved`, { allow })),
    [host, otherHost],
    [host],
    /may not reach/,
  ],
  [
    'where a redirect could not lead',
    (allow) => caught(get(`${api.url}/moved`, { allow })),
    [host],
    undefined,
    /may reach/,
  ],
  [
    'what Python may reach',
    (allow) => oneStep(tool('fetcher', { url: api.url }, { allow })),
    [host],
    [],
    /may not reach/,
  ],
  [
    'what Python could not reach',
    (allow) => oneStep(tool('fetcher', { url: api.url }, { allow })),
    [],
    [host],
    /may reach/,
  ],
  [
    'who may be mailed',
    (allow) => mail('bo@example.com', allow),
    ['*@example.com'],
    ['*@a.example'],
    /not on the list/,
  ],
  ['whether a customer may be mailed', (allow) => mail('{{ customer.email }}', allow), ['*@example.com'], [], /list/],
  [
    'whether a secret URL is allowed',
    (allow) => request({ url: '{{ secrets.HOOK | raw }}' }, { allow }),
    [host],
    [],
    /list/,
  ],
  [
    'what goes to a secret URL',
    (text) => request({ url: '{{ secrets.HOOK | raw }}', params: { text } }),
    'a',
    'b',
    /did not/,
  ],
  [
    'the status',
    (status) => flowOf({ reply: respond('Hi', status) }, 'start>reply'),
    undefined,
    201,
    /status is 201, not 200/,
  ],
  [
    'the status of a failure',
    (status) => flowOf({ reply: respond('No', status) }, 'start>reply'),
    500,
    503,
    /status is 503/,
  ],
  [
    'the status, to a failure',
    (status) => flowOf({ reply: respond('No', status) }, 'start>reply'),
    200,
    500,
    /The run failed/,
  ],
  ['an approval, taken away', (approval) => asked({ approval }), undefined, 'never', /"pay" needs no approval/],
  ['an approval, added', (approval) => request({}, { approval }), 'never', 'always', /"step" needs approval/],
  ['an approval node’s place', checked, 'check:approved>pay', 'start>pay', /can be reached with no approval/],
  ['the effect', (effect) => request({ method: 'POST' }, { effect }), undefined, 'read', /is a read/],
  [
    'the idempotency key',
    (idempotent) => request({ method: 'POST' }, { idempotent }),
    true,
    false,
    /no Idempotency-Key/,
  ],
  [
    'a status that was accepted',
    (accept) => oneStep(get(`${api.url}/gone`, { accept })),
    [404],
    [],
    /fails on the recorded/,
  ],
  [
    'a status that was not',
    (accept) => caught(get(`${api.url}/gone`, { accept })),
    [],
    [404],
    /accepts the status 404/,
  ],
  [
    'a secret’s name',
    (name) => request({ headers: { authorization: `Bearer {{ secrets.${name} }}` } }),
    'LIVE',
    'TEST',
    /secrets.TEST/,
  ],
  [
    'a secret in a cookie',
    (name) => request({ headers: { cookie: `id={{ secrets.${name} }}` } }),
    'LIVE',
    'TEST',
    /secrets.TEST/,
  ],
  [
    'a customer’s field',
    (name) => request({ params: { q: `{{ customer.${name} }}` } }),
    'email',
    'phone',
    /customer.phone/,
  ],
  [
    'a filter on a customer’s field',
    (n) => request({ params: { q: `{{ customer.seats | plus: ${n} }}` } }),
    1,
    2,
    /plus: 2/,
  ],
  ['an address that nobody answered', (url) => caught(get(url)), closed.url, api.url, /other parameters/],
];

test.each(changes)(
  'a test case fails on a change of %s, and on nothing less',
  async (_what, flowFor, was, now, says) => {
    const model = await connectModel(user, ({ results }) =>
      results.length ? { text: 'Paid' } : { calls: [{ name: 'pay' }] },
    );
    const { replay } = await recorded(flowFor(was));
    const sent = async () => [
      api.requests.length,
      other.requests.length,
      smtp.messages.length,
      model.requests.length,
      await user.ok('GET', '/api/credits'),
    ];
    const before = await sent();
    expect(await replay(flowFor(was))).toEqual(['', '']);
    expect(await replay(flowFor(now))).toEqual([expect.stringMatching(says), expect.stringMatching(says)]);
    expect(await sent()).toEqual(before);
  },
);

test('a change that alters no call passes: a list that still allows, other spacing, a typed credential made a secret', async () => {
  const params = { q: '{{ customer.email | upcase }}' };
  const { replay } = await recorded(request({ params, headers: { authorization: 'Bearer typed-in-by-hand' } }));
  const fixed = { params: { q: '{{customer.email|upcase}}' }, headers: { authorization: 'Bearer {{ secrets.LIVE }}' } };
  expect(await replay(request(fixed, { allow: [host], accept: [404] }))).toEqual(['', '']);
});

test('a flow that asks for what is new since its last success passes after later successes', async () => {
  const flow = request({ params: { since: '{{ run.lastSuccessAt | default: "never" }}' } });
  const { slug, replay } = await recorded(flow);
  await user.ok('POST', `/api/flows/${slug}/tests`, { run: (await user.call(slug)).run, name: 'Later' });
  expect(await replay(flow)).toEqual(['', '']);
  expect((await user.ok('POST', `/api/flows/${slug}/test-results`)).items[1].differences).toEqual([]);
});

test('a secret’s origins bind a replay wherever they are known', async () => {
  await user.ok('PUT', '/api/secrets/MOVED', { value: 'moved-0123456789', origins: [api.url] });
  const flow = request({ headers: { key: '{{ secrets.MOVED }}' } });
  const { replay } = await recorded(flow);
  await user.ok('PUT', '/api/secrets/MOVED', { value: 'moved-0123456789', origins: [other.url] });
  expect(await replay(flow)).toEqual([expect.stringContaining('may go only to'), '']);
});

test('an approval node that is taken out fails a test case, also one that was saved from a replay', async () => {
  const flow = flowOf(
    { check: { kind: 'approval', config: { message: 'Tell?' } }, reply: respond('Told') },
    'start>check check:approved>reply',
  );
  const { slug, run, replay } = await recorded(flow);
  const again = await user.until((await user.ok('POST', `/api/runs/${run}/replay`, {})).id, 'succeeded');
  await user.ok('POST', `/api/flows/${slug}/tests`, { run: again.id, name: 'From the replay' });
  expect((await user.ok('POST', `/api/flows/${slug}/test-results`)).items).toMatchObject([
    { passed: true },
    { passed: true },
  ]);
  const says = expect.stringContaining('Nobody is asked at "check"');
  expect(await replay(flowOf({ reply: respond('Told') }, 'start>reply'))).toEqual([says, says]);
});

test('a declined call is replayed only while it would be asked about', async () => {
  const flowFor = (approval) => caught(post(api.url, { approval }));
  const { replay } = await recorded(flowFor('always'), 'decline');
  expect(await replay(flowFor('always'))).toEqual(['', '']);
  expect((await replay(flowFor('never')))[0]).toContain('needs no approval');
});

test('a run that fails for another reason fails its test case', async () => {
  const failing = (value) => flowOf({ reply: respond('x', value) }, 'start>reply');
  const { replay } = await recorded(failing('{{ 7 }}'));
  expect((await replay(failing('{{ 7 | divided_by: 0 }}')))[0]).toMatch(/error is .*, not "invalid_status"/);
});

/** Exports that version 0.1.0 wrote, each named for the change that it can be tried with. They never change. */
const released = JSON.parse(readFileSync(new URL('../testing/fixture/exports-of-0.1.0.json', import.meta.url), 'utf8'));

test('the test cases of version 0.1.0 pass on their own flows, from a file and once imported', async () => {
  const stranger = await bridle.account();
  for (const [what, file] of Object.entries(released)) {
    const { slug } = await stranger.ok('POST', '/api/flow-imports', file);
    const results = [
      ...(await testFile(file)),
      ...(await stranger.ok('POST', `/api/flows/${slug}/test-results`)).items,
    ];
    expect(
      results.map(({ differences }) => differences),
      what,
    ).toEqual([[], []]);
  }
});

test.each([
  ['an allow list', { allow: [] }, /not on the list/],
  ['an allow list that refused', { allow: ['127.0.0.1'] }, /refused by its allow list/],
  ['a status that was not', { accept: [404] }, /accepts the status 404/],
  ['a declined call', { approval: 'never' }, /needs no approval/],
  ['a secret’s name', { with: { headers: { authorization: 'Bearer {{ secrets.TEST }}' } } }, /was not called/],
  ['a customer’s field', { with: { params: { q: '{{ customer.phone }}' } } }, /was not called/],
])('a test case of version 0.1.0 compares what it recorded: %s', async (what, change, says) => {
  const file = structuredClone(released[what]);
  const { config } = file.nodes.find(({ id }) => id === 'step');
  Object.assign(config, change, { with: { ...config.with, ...change.with } });
  expect((await testFile(file))[0].differences[0]).toMatch(says);
});

test('a file’s test cases run on what an import would make of it', async () => {
  const file = { ...flowOf({ step: tool('word', {}) }, 'start>step'), tools: { word: bundledPython(1) } };
  file.tools.word.source = 'import subprocess\ndef run(): pass';
  await expect(testFile(file)).rejects.toMatchObject({ code: 'invalid_source' });
  await expect(testFile({ ...file, tools: {} })).rejects.toThrow('The file does not hold the tool "word"');
});
