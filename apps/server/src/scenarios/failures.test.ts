import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, get, oneAgent, oneStep, post, respond, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const retry = { attempts: 3, seconds: 0.01 };
const asynchronously = { prefer: 'respond-async' };

const failingTwice = async () => {
  const api = await startApi((_request, response) => json(response, 'answer', api.requests.length < 3 ? 503 : 200));
  return api;
};

test.each([
  [404, {}, 1],
  [401, {}, 1],
  [429, {}, 2],
  [403, { 'retry-after': '0' }, 2],
])('a read that gets a %i with %j is sent %i times', async (status, headers, times) => {
  const api = await startApi((_request, response) => json(response, {}, status, headers));
  await user.run(oneStep(get(api.url, { retry: { attempts: 2, seconds: 0 } })));
  expect(api.requests).toHaveLength(times);
});

test('a long Retry-After parks the run', async () => {
  const api = await startApi((_request, response) => json(response, {}, 429, { 'retry-after': '3600' }));
  const { status, run } = await user.run(oneStep(get(api.url, { retry })));
  const [{ at, until }] = (await user.step(run, 'step')).retries;
  expect([status, Math.round((until - at) / 60_000), api.requests.length]).toEqual([202, 60, 1]);
});

test('a failure leaves by the error port, with its status and body', async () => {
  const api = await startApi((_request, response) => json(response, { why: 'gone' }, 404));
  const nodes = { step: get(api.url), good: respond('good'), bad: respond('{{ step.error }}') };
  const { body } = await user.run(flowOf(nodes, 'start>step step>good step:error>bad'));
  expect(body).toMatchObject({ code: 'http_error', status: 404, body: { why: 'gone' } });
  expect((await user.run(oneStep(get(api.url, { accept: [404] })))).body.status).toBe(404);
});

test('a timeout aborts the request', async () => {
  let held = null;
  const api = await startApi((_request, response) => {
    held = response;
  });
  const { body } = await user.run(oneStep(get(api.url, { timeout: 1 })));
  expect(body).toMatchObject({ status: 500, code: 'timeout', node: 'step' });
  await eventually(() => expect(held.destroyed).toBe(true));
});

test('a write is not repeated after a 5xx, unless it is idempotent, and then under one key', async () => {
  const plain = await failingTwice();
  expect((await user.run(oneStep(post(plain.url, { retry })))).body.code).toBe('http_error');
  expect(plain.requests).toHaveLength(1);

  const api = await failingTwice();
  expect((await user.run(oneStep(post(api.url, { retry, idempotent: true })))).status).toBe(200);
  const [key, ...repeats] = api.requests.map(({ headers }) => headers['idempotency-key']);
  expect(key).toMatch(/^\w{32}$/);
  expect(repeats).toEqual([key, key]);

  const search = await failingTwice();
  expect((await user.run(oneStep(post(search.url, { retry, effect: 'read' })))).status).toBe(200);
});

test.each([
  ['retry', 'succeeded', 2],
  ['done', 'succeeded', 1],
  ['fail', 'failed', 1],
])('a write with no reply waits for a person, who says %s', async (decision, status, sent) => {
  const api = await startApi((_request, response) =>
    api.requests.length === 1 ? response.destroy() : json(response, 1),
  );
  const answer = await user.run(oneStep(post(api.url, { retry })));
  expect([answer.status, answer.body.status]).toEqual([202, 'waiting']);
  const [question] = await user.approvals(answer.run);
  expect(question).toMatchObject({ kind: 'unknown_outcome', expiresAt: null, arguments: { method: 'POST' } });
  expect((await user.decide(question, 'approve')).status).toBe(422);

  expect((await user.decide(question, decision)).status).toBe(200);
  expect((await user.until(answer.run, status)).credits).toBe(sent);
  expect(api.requests).toHaveLength(sent);
});

test('an idempotent write that may have happened stays in doubt when its retry reaches nobody', async () => {
  const api = await startApi(() => api.close());
  const { status, run } = await user.run(oneStep(post(api.url, { retry, idempotent: true })));
  expect([status, await user.approvals(run)]).toMatchObject([202, [{ kind: 'unknown_outcome' }]]);
});

test('a write that times out inside an agent waits for a person too, and the model is not asked again', async () => {
  const api = await startApi(() => {});
  const script = [{ calls: [{ tool: 'refund' }] }, { text: 'Refunded' }];
  const { run } = await user.run(
    oneAgent({ script, retry }, { refund: post(api.url, { approval: 'never', timeout: 1 }) }),
  );
  expect((await user.read(run)).steps.filter(({ type }) => type === 'model')).toHaveLength(1);
  await user.decide((await user.approvals(run))[0], 'done');
  expect((await user.until(run, 'succeeded')).output.text).toBe('Refunded');
  expect(api.requests).toHaveLength(1);
});

test('cancelling aborts what is in flight, and an aborted write stays unknown', async () => {
  const held = [];
  const api = await startApi((_request, response) => held.push(response));
  const { run } = await user.run(
    flowOf({ read: get(api.url), write: post(api.url) }, 'start>read start>write'),
    {},
    asynchronously,
  );
  await eventually(() => expect(held).toHaveLength(2));

  const cancelled = await user.ok('POST', `/api/runs/${run}/cancel`);
  expect([cancelled.status, ...cancelled.steps.map(({ status }) => status)]).toEqual([
    'cancelled',
    'succeeded',
    'cancelled',
    'unknown',
  ]);
  await eventually(() => expect(held.map(({ destroyed }) => destroyed)).toEqual([true, true]));
  expect(await user.approvals(run)).toEqual([]);
  expect((await user.request('POST', `/api/runs/${run}/cancel`)).status).toBe(409);
});

test('a long delay parks the run, which can be cancelled there', async () => {
  const { status, run, headers } = await user.run(oneStep(tool('delay', { seconds: 3600 })));
  expect([status, headers.get('location')]).toEqual([202, `/api/runs/${run}`]);
  expect(await user.ok('POST', `/api/runs/${run}/cancel`)).toMatchObject({ status: 'cancelled', credits: 1 });
});
