import { responses, sql } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, get, oneStep, post, respond, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';
import { areKept, daysAgo, prune } from '../testing/retention.ts';

const bridle = await startBridle();
const user = await bridle.account();

/** Answers with the status that it is given, and with the time of its last success. */
const answering = flowOf({ reply: respond({ since: '{{ run.lastSuccessAt }}' }, '{{ input.status }}') }, 'start>reply');
const since = async (slug) => (await user.call(slug, { status: 404 })).body.since;
const startOf = async ({ run }) => (await user.read(run)).startedAt;
const retry = async (run) => (await user.ok('POST', `/api/runs/${run}/retry`)).id;

test('only a run that answers below 400 advances lastSuccessAt, also once the runs are removed', async () => {
  const slug = await user.publish(answering);
  const good = await daysAgo(50, () => user.call(slug, { status: 399 }));
  const began = await startOf(good);
  const refused = await daysAgo(40, () => user.call(slug, { status: 400 }));
  await user.call(slug, { status: 500 });
  expect([await since(slug), (await user.read(refused.run)).status]).toEqual([began, 'succeeded']);
  await prune(user);
  expect([await areKept(user, good.run, refused.run), await since(slug)]).toEqual([[false, false], began]);
});

test('nor does one that was stored before runs had their status in a column', async () => {
  const inner = await user.publish(answering);
  const check = { kind: 'flow', config: { flow: inner, input: { status: 404 } } };
  const slug = await user.publish(flowOf({ check, reply: answering.nodes[1] }, 'start>check check:error>reply'));
  // Neither a sub-flow's status nor a field of that name is the run's own.
  const began = await startOf(await user.call(slug, { status: 200, responds: 500 }));
  await Promise.all(Array.from({ length: 201 }, () => user.call(slug, { status: 429 })));
  await user.call(slug, { status: 404, long: 'x'.repeat(10_000) });
  await bridle.restart(() =>
    bridle.withDatabase(async (database) => {
      await sql`alter table runs drop column responds`.execute(database);
      await responses(database);
    }),
  );
  expect(await since(slug)).toBe(began);
});

test('a run that answers 500 or more has failed, and its caller gets what the flow chose', async () => {
  const hook = await startApi();
  const tell = tool('http_request', { method: 'POST', url: hook.url, body: '{{ input }}' });
  const flow = structuredClone(answering);
  flow.nodes[0].config = { alerts: { flow: await user.publish(oneStep(tell)) } };
  const slug = await user.publish(flow);
  const call = () => user.call(slug, { status: 503 }, { 'idempotency-key': 'once' });
  const [first, again] = [await call(), await call()];
  for (const { status, body, run, headers } of [first, again])
    expect([status, body, run, headers.get('bridle-status')]).toEqual([503, { since: null }, first.run, 'failed']);
  expect(await user.read(first.run)).toMatchObject({
    status: 'failed',
    summary: 'The flow answered 503.',
    output: { since: null },
    error: { code: 'error_response', node: 'reply', status: 503 },
  });
  await user.call(slug, { status: 499 });
  expect(await user.ok('GET', `/api/run-counts?flow=${slug}`)).toMatchObject({ all: 2, failed: 1 });
  expect((await user.ok('GET', `/api/usage?flow=${slug}`)).total).toMatchObject({ runs: 2, failures: 1 });
  await eventually(() => expect(hook.requests).toHaveLength(1));
  expect(String(hook.requests[0].body)).toContain('error_response');
});

test('its retry goes on from the failure that was caught, and repeats no write', async () => {
  let isDown = true;
  const api = await startApi(({ url }, response) => json(response, url, url === '/stock' && isDown ? 503 : 200));
  const nodes = {
    order: post(`${api.url}/order`),
    stock: get(`${api.url}/stock`),
    warn: post(`${api.url}/warn`),
    sorry: respond('Sorry', 502),
    reply: respond('{{ stock.body }}'),
  };
  const { run } = await user.run(flowOf(nodes, 'start>order order>stock stock>reply stock:error>warn warn>sorry'));
  const second = await user.until(await retry(run), 'failed');
  isDown = false;
  const third = await user.until(await retry(second.id), 'succeeded');
  expect([second.output, third.output]).toEqual(['Sorry', '/stock']);
  expect(api.requests.map(({ url }) => url)).toEqual(['/order', '/stock', '/warn', '/stock', '/stock']);
});

test('with no such failure, its retry makes its last call again', async () => {
  const statuses = [503, 200];
  const api = await startApi((_request, response) => json(response, {}, statuses.shift()));
  const nodes = { fetch: get(api.url, { accept: [503] }), reply: respond('Done', '{{ fetch.status }}') };
  const { run } = await user.run(flowOf(nodes, 'start>fetch fetch>reply'));
  await user.until(await retry(run), 'succeeded');
});

test('a test case of such a run passes, also one that was kept when the run counted as succeeded', async () => {
  const slug = await user.publish(answering);
  const { run } = await user.call(slug, { status: 500 });
  const { id, expect: expected } = await user.ok('POST', `/api/flows/${slug}/tests`, { run, name: 'Down' });
  const passes = async (changes) => {
    await user.ok('PATCH', `/api/flows/${slug}/tests/${id}`, { expect: { ...expected, ...changes } });
    return (await user.ok('POST', `/api/flows/${slug}/test-results`)).items[0].passed;
  };
  const older = { status: 'succeeded', responds: undefined, error: undefined };
  expect([expected.status, await passes({}), await passes(older)]).toEqual(['failed', true, true]);
  expect(await passes({ ...older, output: undefined })).toBe(false);
});
