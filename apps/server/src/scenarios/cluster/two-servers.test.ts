import { runSql } from '@bridle/store/testing';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, parseEvents } from '../../testing/api-user.ts';
import { agent, flowOf, get, oneStep, post, respond, set, tool } from '../../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../../testing/harness.ts';
import { pick, startMcpServer, text } from '../../testing/mcp-servers.ts';
import { startWorker } from '../../worker.ts';

const bridle = await startBridle();
const other = await bridle.addServer();
const ASYNC = { prefer: 'respond-async' };
const asked = (url) => post(url, { approval: 'always' });

/** One account, as it calls each of the two servers. */
async function onBoth(options?) {
  const here = await bridle.account(options);
  return [here, other.as(here)];
}

const race = (users, count, call) => Promise.all(Array.from({ length: count }, (_, n) => call(users[n % 2], n)));
const countOf = (answers, status) => answers.filter((answer) => answer.status === status).length;

async function heldApi() {
  const held = [];
  const api = await startApi((_request, response) => held.push(response));
  return { url: api.url, next: () => eventually(() => held.shift() ?? expect.unreachable()) };
}

test('a new version, a revoked key and a disabled account hold on the other server as soon as they are answered', async () => {
  const [here, there] = await onBoth();
  const slug = await here.publish(oneStep(set('first')));
  expect((await there.call(slug)).body).toBe('first');
  await here.publish(oneStep(set('second')), slug);
  expect((await there.call(slug)).body).toBe('second');

  const made = await here.ok('POST', '/api/keys', { name: 'Short-lived' });
  expect((await other.as(made).call(slug)).status).toBe(200);
  await here.ok('DELETE', `/api/keys/${made.id}`);
  expect((await other.as(made).call(slug)).status).toBe(401);

  const api = await heldApi();
  const running = there.run(oneStep(get(api.url)));
  await api.next();
  const admin = await bridle.account();
  const { id } = (await admin.ok('GET', '/api/accounts')).items.find(({ email }) => email === here.email);
  await admin.ok('PATCH', `/api/accounts/${id}`, { disabled: true });
  expect((await there.call(slug)).status).toBe(401);
  // The caller hears whichever comes first: that the key is refused, or that the run was cancelled.
  expect(['unauthorized', 'cancelled']).toContain((await running).body.code);
  await admin.ok('PATCH', `/api/accounts/${id}`, { disabled: false });
  expect((await there.ok('GET', '/api/runs?status=cancelled')).items).toHaveLength(1);
});

test('an MCP tool that one server finds loosened waits for a person on the other', async () => {
  const [here, there] = await onBoth();
  const tidy = { run: () => text('ok') };
  const mcp = await startMcpServer({ tidy });
  onTestFinished(mcp.close);
  await here.ok('PUT', '/api/mcp-servers/remote', { url: mcp.url });
  await pick(here, 'tidy', { effect: 'read' });
  const slug = await here.publish(oneStep(tool('tidy', {})));
  // The first call of a while reads the listing anew, and the second fills the cache.
  for (const _ of [1, 2]) expect((await there.call(slug)).body).toBe('ok');
  tidy.annotations = { destructiveHint: true };
  await here.ok('POST', '/api/mcp-servers/remote/check');
  expect([(await there.call(slug)).status, mcp.calls.length]).toEqual([202, 2]);
});

test('an approval that both servers get at once is used once', async () => {
  const users = await onBoth();
  const api = await startApi();
  const slug = await users[0].publish(oneStep(asked(api.url)));
  for (let round = 1; round <= 5; round++) {
    const { run } = await users[0].call(slug);
    const [approval] = await users[1].approvals(run);
    const answers = await race(users, 6, (user) => user.decide(approval, 'approve'));
    expect([countOf(answers, 200), countOf(answers, 409)]).toEqual([1, 5]);
    expect((await users[1].until(run, 'succeeded')).credits).toBe(1);
    expect(api.requests).toHaveLength(round);
  }
});

test('an answer and a cancel reach a run that is under way on the other server', async () => {
  const [here, there] = await onBoth();
  const [slow, api] = [await heldApi(), await startApi()];
  const running = here.run(flowOf({ slow: get(slow.url), save: asked(api.url) }, 'start>slow start>save'));
  await slow.next();
  const approval = await eventually(
    async () => (await there.ok('GET', '/api/approvals')).items[0] ?? expect.unreachable(),
  );
  expect((await there.decide(approval, 'approve')).status).toBe(200);
  expect((await there.decide(approval, 'approve')).body.code).toBe('approval_used');
  await eventually(() => expect(api.requests).toHaveLength(1));
  expect((await there.ok('POST', `/api/runs/${approval.run}/cancel`)).status).toBe('cancelled');
  expect((await running).body.code).toBe('cancelled');
});

test('a stream follows a run on the other server: every event once, large ones too, and the model’s text', async () => {
  const [here, there] = await onBoth();
  await connectModel(here, () => ({ text: 'One two 🐎 three' }));
  const api = await heldApi();
  const nodes = { slow: get(api.url), helper: agent({ model: 'fake/any' }), reply: respond('{{ helper.text }}') };
  const running = here.run(flowOf(nodes, 'start>slow slow>helper helper>reply'));
  const held = await api.next();
  const { id } = await eventually(async () => (await there.ok('GET', '/api/runs')).items[0] ?? expect.unreachable());
  const stream = await there.send('GET', `/api/runs/${id}/events`);
  // Once this is answered, so is the stream's subscription, which was sent before it.
  await there.ok('PUT', '/api/providers/other', { kind: 'openai', apiKey: 'sk-any' });
  json(held, { medium: 'é'.repeat(20_000) });
  await running;

  const events = parseEvents(await stream.text());
  const stored = parseEvents((await here.request('GET', `/api/runs/${id}/events`)).text);
  expect(events.filter((event) => event.id)).toEqual(stored);
  expect(events.flatMap(({ type, text }) => (type === 'model.text' ? text : [])).join('')).toBe('One two 🐎 three');
});

test('a balance and a budget hold exactly when both servers spend them', async () => {
  const api = await startApi();
  const capped = await onBoth({ credits: 25 });
  const slug = await capped[0].publish(oneStep(get(api.url)));
  const answers = await race(capped, 80, (user) => user.call(slug));
  expect([countOf(answers, 200), countOf(answers, 402), api.requests.length]).toEqual([25, 55, 25]);
  expect(await capped[1].ok('GET', '/api/credits')).toEqual({ balance: 0, spent: 25 });

  const users = await onBoth();
  const flow = oneStep(get(api.url));
  flow.nodes[0].config.budget = { day: { credits: 17 } };
  const limited = await users[0].publish(flow);
  const more = await race(users, 80, (user) => user.call(limited));
  expect([countOf(more, 200), countOf(more, 402), api.requests.length]).toEqual([17, 63, 42]);
});

test('one Idempotency-Key on both servers at once is one run, and one write', async () => {
  const users = await onBoth();
  const api = await startApi();
  const slug = await users[0].publish(oneStep(post(api.url)));
  const answers = await race(users, 40, (user, n) => user.call(slug, {}, { 'idempotency-key': `key-${n >> 2}` }));
  expect([countOf(answers, 200), new Set(answers.map(({ run }) => run)).size, api.requests.length]).toEqual([
    40, 10, 10,
  ]);
});

test('queued runs are shared with a worker, and each is run once', async () => {
  const worker = await startWorker(bridle.options);
  onTestFinished(() => worker.close(0));
  const users = await onBoth();
  const api = await startApi();
  const slug = await users[0].publish(
    flowOf({ save: post(api.url), pause: tool('delay', { seconds: 0.05 }) }, 'start>save save>pause'),
  );
  const answers = await race(users, 100, (user) => user.call(slug, {}, ASYNC));
  await Promise.all(answers.map(({ run }) => users[0].until(run, 'succeeded')));
  expect(api.requests).toHaveLength(100);
});

test('text with NUL comes back whole', async () => {
  const [here, there] = await onBoth();
  const message = 'a\0b\uffff0c';
  const { run } = await here.run({ ...oneStep(set('{{ input.message }}')), name: message }, { message });
  expect(await there.read(run)).toMatchObject({ summary: message, flowName: message, output: message });
  expect((await there.request('GET', '/api/runs/%00')).status).toBe(404);
});

test('a notification that is not ours is ignored', async () => {
  const [here, there] = await onBoth();
  const api = await heldApi();
  const running = here.run(oneStep(get(api.url)));
  const held = await api.next();
  const { id } = await eventually(async () => (await there.ok('GET', '/api/runs')).items[0] ?? expect.unreachable());
  const forged = JSON.stringify([{ from: 'x', topic: 'command', body: [id, { type: 'cancel' }] }]);
  await runSql(bridle.place.databaseUrl, `select pg_notify('bridle', $1)`, [`0 0 ${forged}`]);
  await there.ok('PUT', '/api/providers/other', { kind: 'openai', apiKey: 'sk-any' });
  json(held, {});
  expect((await running).status).toBe(200);
});

test('a chat turn that one server began is approved, resumed, remembered and stopped on the other', async () => {
  const [here, there] = await onBoth();
  const replies = [{ calls: [{ name: 'remember_memory', arguments: { text: 'Likes tea' } }] }, { text: 'Noted' }];
  const model = await connectModel(here, (_request, index) => replies[index] ?? { text: 'Well', interrupt: 'hang' });
  await here.ok('PUT', '/api/chat/settings', { memory: true });
  const path = `/api/conversations/${(await there.ok('POST', '/api/conversations', { tools: ['remember_memory'] })).id}`;
  const { run } = await here.request('POST', `${path}/messages`, { text: 'Remember' });
  expect((await there.request('POST', `${path}/messages`, { text: 'Meanwhile' })).body.code).toBe('turn_unfinished');
  await here.decide((await there.approvals(run))[0], 'approve');
  const resumed = await there.request('POST', `${path}/resume`);
  expect(parseEvents(resumed.text).at(-1)).toMatchObject({ type: 'run.ended', output: 'Noted' });

  const next = await here.send('POST', `${path}/messages`, { text: 'And now?' });
  await eventually(() => expect(model.requests[2].text).toContain('Noted'));
  expect((await there.request('POST', `${path}/messages`, { text: 'Meanwhile' })).body.code).toBe('turn_unfinished');
  await there.ok('POST', `/api/runs/${next.headers.get('bridle-run')}/cancel`);
  expect(parseEvents(await next.text()).at(-1)).toMatchObject({ type: 'run.ended', status: 'cancelled' });
});
