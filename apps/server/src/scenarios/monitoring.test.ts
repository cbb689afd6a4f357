import { get as httpGet } from 'node:http';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { get, oneAgent, oneStep, post, set } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';
import { keptLog, METRICS_TOKEN, readiness, scrape } from '../testing/monitoring.ts';

const log = keptLog();
const bridle = await startBridle({ BRIDLE_METRICS_TOKEN: METRICS_TOKEN, BRIDLE_LIMITS: 'runsPerAccount=1' }, log);
const user = await bridle.account();

/** The one run under way, once its call is in the journal. */
const runUnderWay = () =>
  eventually(async () => {
    const { items } = await user.ok('GET', '/api/runs?status=running');
    expect(items).toMatchObject([{ credits: 1 }]);
    return items[0];
  });

test('the metrics count what happened before the first scrape, and hold no name of a user’s', async () => {
  const api = await startApi(({ url }, response) => url !== '/hold' && json(response, 1, url === '/bad' ? 500 : 200));
  await connectModel(user, ({ results }) =>
    results.length ? { text: 'Done' } : { calls: [{ name: 'private_look' }, { name: 'private_none' }] },
  );
  await user.run(oneAgent({ model: 'fake/private' }, { private_look: get(api.url) }));
  await user.run(oneStep(post(`${api.url}/bad`)));
  await user.run(oneStep(post(api.url, { approval: 'always' })));
  const slug = await user.publish(oneStep(get(`${api.url}/hold`)), 'private-flow');
  const held = user.call(slug);
  await eventually(() => expect(api.requests).toHaveLength(3));
  const { id } = await runUnderWay();
  expect((await user.call(slug)).status).toBe(429);

  const metrics = await scrape(bridle.server.url);
  expect(metrics).toMatchObject({
    'bridle_runs_total{trigger="endpoint",status="succeeded"}': 1,
    'bridle_runs_total{trigger="endpoint",status="failed"}': 1,
    'bridle_runs_total{trigger="test",status="failed"}': 0,
    'bridle_run_duration_seconds_bucket{le="300",trigger="endpoint"}': 2,
    'bridle_run_duration_seconds_bucket{le="+Inf",trigger="endpoint"}': 2,
    'bridle_tool_calls_total{effect="read"}': 2,
    'bridle_tool_calls_total{effect="write"}': 1,
    'bridle_tool_call_failures_total{status="failed"}': 1,
    'bridle_tool_call_failures_total{status="refused"}': 1,
    'bridle_credits_total{type="charged"}': 3,
    'bridle_tokens_total{type="input"}': 20,
    'bridle_tokens_total{type="output"}': 10,
    'bridle_refusals_total{limit="runsPerAccount"}': 1,
    'bridle_refusals_total{limit="runs"}': 0,
    bridle_model_steps_total: 2,
    bridle_runs_in_memory: 1,
    bridle_runs_waiting: 1,
    bridle_runs_queued: 0,
    bridle_commit_failures_total: 0,
  });
  for (const name of ['bridle_commit_duration_seconds_sum', 'process_resident_memory_bytes'])
    expect(metrics[name]).toBeGreaterThan(0);
  expect(metrics).toHaveProperty('nodejs_eventloop_lag_p99_seconds');
  expect(Object.keys(metrics).join()).not.toContain('private');
  await user.ok('POST', `/api/runs/${id}/cancel`);
  await held;
});

test('the metrics take an admin’s key or their token, which can do nothing else', async () => {
  const callers = [undefined, `${METRICS_TOKEN}x`, (await bridle.account({ admin: false })).key, user.key];
  const answers = await Promise.all(callers.map((key) => bridle.withKey(key).request('GET', '/metrics')));
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 403, 200]);
  expect((await bridle.withKey(METRICS_TOKEN).request('GET', '/api/flows')).status).toBe(401);
});

test('a failed run leaves one line, with none of its data, and a successful one none', async () => {
  const api = await startApi((_request, response) => json(response, { answer: 'private' }, 500));
  const failed = await user.run(oneStep(get(`${api.url}/{{ input.message }}`)), { message: 'private' });
  const succeeded = await user.run(oneStep(set(1)));
  expect(log.lines().filter(({ run }) => [failed.run, succeeded.run].includes(run))).toMatchObject([
    { level: 'warn', msg: 'run failed', run: failed.run, code: 'http_error', node: 'step', trigger: 'endpoint' },
  ]);
  expect(log.text()).not.toContain('private');
});

const rename = (from, to) => bridle.withDatabase(({ schema }) => schema.alterTable(from).renameTo(to).execute());

test('a run that a failed commit interrupts is logged as taken over', async () => {
  const held = Promise.withResolvers();
  const api = await startApi((_request, response) =>
    api.requests.length > 1 ? json(response, 1) : held.resolve(response),
  );
  const interrupted = user.run(oneStep(get(api.url)));
  const { id } = await runUnderWay();
  await rename('run_events', 'away');
  json(await held.promise, 1);
  expect((await interrupted).status).toBe(503);
  await rename('away', 'run_events');
  await user.until(id, 'succeeded');
  expect(log.lines().filter(({ run }) => run === id)).toMatchObject([{ msg: 'run taken over', interruptions: 1 }]);
  expect(await scrape(bridle.server.url)).toMatchObject({ bridle_commit_failures_total: 1, bridle_takeovers_total: 1 });
  bridle.errors.length = 0;
});

test('it is ready under any Host, until commits fail, and again with no traffic', async () => {
  const { url } = bridle.server;
  const { statusCode } = await new Promise((resolve) =>
    httpGet(`${url}/readyz`, { headers: { host: 'balancer.example' } }, (response) => resolve(response.resume())),
  );
  expect(statusCode).toBe(200);
  const slug = await user.publish(oneStep(set(1)));
  await rename('run_events', 'away');
  await eventually(async () => {
    expect((await user.call(slug)).status).toBe(503);
    expect(await readiness(url)).toBe('commits_failing');
  });
  expect((await user.request('GET', '/healthz')).status).toBe(200);
  await rename('away', 'run_events');
  await eventually(async () => expect(await readiness(url)).toBe('ready'));
  bridle.errors.length = 0;
});

test('a server that drains says so, and still answers its callers', async () => {
  const held = Promise.withResolvers();
  const api = await startApi((_request, response) => held.resolve(response));
  const running = user.run(oneStep(get(api.url)));
  const response = await held.promise;
  const closed = bridle.server.close(20_000);
  expect(await readiness(bridle.server.url)).toBe('draining');
  json(response, 1);
  expect((await running).status).toBe(200);
  await closed;
});
