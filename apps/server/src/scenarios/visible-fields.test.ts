import { flowBundle } from '@bridle/flow';
import { expect, test } from 'vitest';
import { testBundles } from '../commands/test-file.ts';
import {
  agent,
  connectModel,
  flowOf,
  get,
  json,
  oneAgent,
  oneStep,
  parseEvents,
  post,
  respond,
  set,
  start,
  startApi,
  startBridle,
  tool,
} from '../testing/index.ts';

const bridle = await startBridle();
const asAnn = { 'bridle-customer': 'ann' };
const PLAN = '/api/visible-fields/plan';

/** An account of its own, since a field is visible for all of one. */
async function withVisiblePlan() {
  const user = await bridle.account();
  await user.ok('PUT', '/api/customers/ann', { fields: { plan: 'Business', email: 'ann@example.com' } });
  await user.ok('PUT', PLAN);
  return user;
}

const echoing = () => startApi(({ url }, response) => json(response, { url }));
const afterApproval = (value) =>
  flowOf(
    { ask: { kind: 'approval', config: { message: 'Go on?' } }, reply: respond(value) },
    'start>ask ask:approved>reply',
  );

test('fields are marked and hidden by name, for one account, and that is audited', async () => {
  const user = await withVisiblePlan();
  const names = async (who) => (await who.ok('GET', '/api/visible-fields')).items.map(({ name }) => name);
  await user.ok('PUT', PLAN);
  await user.ok('PUT', '/api/visible-fields/id');
  expect([await names(user), await names(await bridle.account())]).toEqual([['id', 'plan'], []]);
  expect((await user.run(oneStep(set('{{ customer.id }}')), {}, { 'bridle-customer': 'not-stored' })).body).toBe(
    'not-stored',
  );
  expect((await user.request('PUT', '/api/visible-fields/a.b')).body.detail).toMatch(/A name has up to 64/);

  await user.ok('DELETE', PLAN);
  expect([await names(user), (await user.request('DELETE', PLAN)).status]).toEqual([['id'], 404]);
  const { items } = await user.ok('GET', '/api/audit?topic=customer');
  expect(items.slice(0, 2).map(({ action, target }) => `${action} ${target}`)).toEqual([
    'customer.field_hidden plan',
    'customer.field_shown id',
  ]);
  expect(await user.ok('GET', '/api/customers/ann')).toEqual({
    id: 'ann',
    fields: ['email', 'plan'],
    updatedAt: expect.any(String),
  });
});

test('prompts, conditions, tags, sub-flows and any tool read a visible field, and nothing else of the customer is kept', async () => {
  const user = await withVisiblePlan();
  const provider = await connectModel(user, () => ({ text: 'Hello' }));
  const inner = await user.publish(oneStep(set('{% assign plan = customer.plan | upcase %}{{ plan }}')));
  const nodes = {
    check: { kind: 'branch', config: { cases: [{ port: 'yes', when: 'customer.plan == "Business"' }] } },
    helper: agent({ model: 'fake/any', instructions: 'They have the {{ customer.plan }} plan.' }),
    sub: { kind: 'flow', config: { flow: inner } },
    parsed: tool('json_parse', { text: '"{{ customer.plan }}"' }),
    reply: respond(['{{ sub }}', '{{ parsed }}']),
  };
  const flow = flowOf(nodes, 'start>check check:yes>helper helper>sub sub>parsed parsed>reply');
  expect((await user.run(flow, {}, asAnn)).body).toEqual(['BUSINESS', 'Business']);
  expect(provider.requests[0].text).toContain('They have the Business plan.');
  expect(bridle.onDisk().includes('ann@example.com')).toBe(false);
});

test('a flow that reads a hidden field outside the gate cannot be published', async () => {
  const user = await withVisiblePlan();
  for (const flow of [
    oneAgent({ script: [{ text: 'Hi' }], prompt: '{{ customer.plan }} {{ customer.email }}' }),
    oneStep(get('https://shop.example/{% assign to = customer.email %}{{ to }}')),
    oneStep(get('https://shop.example/{% capture to %}{{ customer.email }}{% endcapture %}{{ to }}')),
    oneStep(tool('json_parse', { text: '{{ customer.email }}' })),
  ]) {
    const { body } = await user.request('PUT', '/api/flows/draft', flow);
    expect(body.detail).toMatch(/customer.email is hidden.*mark it as visible/);
    expect(body.detail).not.toContain('customer.plan');
  }
  await user.ok('PUT', '/api/flows/draft', oneStep(set('{{ customer.plan }}')));
  await user.ok('DELETE', PLAN);
  expect((await user.request('POST', '/api/flows/draft/publish', {})).body.detail).toMatch(/customer.plan is hidden/);
});

test('a visible field is not masked in a reply, a call’s record or an approval', async () => {
  const user = await withVisiblePlan();
  const api = await echoing();
  const path = '/?plan={{ customer.plan }}&as={{ customer.plan | downcase }}&to={{ customer.email }}';
  const shown = '/?plan=Business&as=business&to=[redacted:customer.email]';
  const { run } = await user.run(oneStep(post(api.url + path, { approval: 'always' })), {}, asAnn);
  const [approval] = await user.approvals(run);
  expect(approval.arguments.url).toBe(api.url + shown);
  await user.decide(approval, 'approve');
  expect((await user.until(run, 'succeeded')).output.body.url).toBe(shown);

  const { parameters } = await user.ok('POST', '/api/tools/offers/import', {
    curl: `curl '${api.url}/?plan=a&email=b'`,
  });
  await user.ok('PATCH', '/api/tools/offers', {
    parameters: parameters
      .filter((one) => one.in === 'query')
      .map(({ id, name }) => ({ id, class: 'customer', field: name })),
  });
  const { request, result } = await user.ok('POST', '/api/tools/offers/test', { customer: 'ann' });
  const query = '/?plan=Business&email=[redacted:customer.email]';
  expect([request.url, result.url]).toEqual([api.url + query, query]);
});

test('with no customer, or one who lacks the field, it is missing as any value may be', async () => {
  const user = await withVisiblePlan();
  const lenient = await user.publish(oneStep(set('{{ customer.plan | default: "Free" }}')));
  for (const headers of [{}, { 'bridle-customer': 'bob' }])
    expect((await user.call(lenient, {}, headers)).body).toBe('Free');
  expect((await user.run(oneStep(set('{{ customer.plan }}')))).body.detail).toMatch(
    /reads customer.plan, which is missing/,
  );
});

test('once it is hidden again a live version fails, whatever its default, and a retry reads it anew', async () => {
  const user = await withVisiblePlan();
  const api = await echoing();
  const nodes = { pay: post(api.url), reply: respond('{{ customer.plan | default: "Free" }}') };
  const slug = await user.publish(flowOf(nodes, 'start>pay pay>reply'));
  await user.ok('DELETE', PLAN);
  const { body, run } = await user.call(slug, {}, asAnn);
  expect(body).toMatchObject({
    code: 'customer_field_hidden',
    detail: expect.stringMatching(/customer.plan, which is hidden/),
  });
  expect(api.requests).toEqual([]);
  expect((await user.request('GET', `/api/runs/${run}/events`)).text).not.toContain('Business');

  await user.ok('PUT', PLAN);
  const { id } = await user.ok('POST', `/api/runs/${run}/retry`);
  expect((await user.until(id, 'succeeded')).output).toBe('Business');
});

test('a run that waits keeps the value that it began with, unless the field is hidden meanwhile', async () => {
  const user = await withVisiblePlan();
  const slug = await user.publish(afterApproval('{{ customer.plan }}'));
  const [kept, stopped] = [(await user.call(slug, {}, asAnn)).run, (await user.call(slug, {}, asAnn)).run];
  await user.ok('PATCH', '/api/customers/ann', { fields: { plan: 'Starter' } });
  await bridle.restart();
  await user.decide((await user.approvals(kept))[0], 'approve');
  expect((await user.until(kept, 'succeeded')).output).toBe('Business');

  await user.ok('DELETE', PLAN);
  await user.decide((await user.approvals(stopped))[0], 'approve');
  expect((await user.until(stopped, 'failed')).error.code).toBe('customer_field_hidden');
});

test('a test case reads the recorded value, here and from its export, and goes with its customer', async () => {
  const user = await withVisiblePlan();
  await user.ok('PUT', '/api/customers/ann', { fields: { plan: 'Platinum' } });
  const api = await echoing();
  const nodes = {
    offer: get(`${api.url}/{{ customer.plan }}`),
    reply: respond('{{ customer.plan }} {{ offer.body.url }}'),
  };
  const slug = await user.publish(flowOf(nodes, 'start>offer offer>reply'));
  const { run, body } = await user.call(slug, {}, asAnn);
  expect(body).toBe('Platinum /Platinum');
  await user.ok('POST', `/api/flows/${slug}/tests`, { run, name: 'As it was' });
  await user.ok('PATCH', '/api/customers/ann', { fields: { plan: 'Starter' } });

  const [here] = (await user.ok('POST', `/api/flows/${slug}/test-results`)).items;
  const exported = flowBundle.parse(await user.ok('GET', `/api/flows/${slug}/export?tests=true`));
  const [elsewhere] = await testBundles((replay) => replay(exported));
  expect([here.differences, elsewhere.differences]).toEqual([[], []]);

  await user.ok('DELETE', '/api/customers/ann');
  for (const id of [run, here.run])
    expect((await user.request('GET', `/api/runs/${id}/events`)).text).not.toContain('Platinum');
});

test('a limited key is not told a visible field that the answer does not hold', async () => {
  const user = await withVisiblePlan();
  const slug = await user.publish(oneStep(set('{{ customer.plan | size }}')));
  const caller = bridle.withKey((await user.ok('POST', '/api/keys', { name: 'Site', flows: [slug] })).key);
  const { text, run } = await caller.call(slug, {}, { ...asAnn, accept: 'text/event-stream' });
  expect(parseEvents(text).at(-1).output).toBe(8);
  const read = await Promise.all([run, `${run}/events`].map((path) => caller.request('GET', `/api/runs/${path}`)));
  expect(text + read.map((answer) => answer.text)).not.toContain('Business');
});

test.each([{ prefer: 'respond-async' }, { accept: 'text/event-stream' }])(
  'bad input gets its 422 from a flow that reads a field, also with %j',
  async (headers) => {
    const user = await withVisiblePlan();
    const nodes = { start: start({ type: 'object', required: ['order'] }), reply: respond('{{ customer.plan }}') };
    const slug = await user.publish(flowOf(nodes, 'start>reply'));
    for (const customer of [asAnn, {}])
      expect((await user.call(slug, {}, { ...customer, ...headers })).status).toBe(422);
  },
);
