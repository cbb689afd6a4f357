import { once } from 'node:events';
import { createServer } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../../testing/api-user.ts';
import { flowOf, get, oneAgent, oneStep, post, set } from '../../../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../../../testing/harness.ts';
import { plainAttributes, startCollector } from '../../../testing/monitoring.ts';
import { MOST_SPANS_PER_NODE } from './ended-steps.ts';
import { readTraceSettings } from './settings.ts';

const collector = await startCollector();
const bridle = await startBridle({ ...collector.variables, OTEL_EXPORTER_OTLP_HEADERS: 'X-Key=a%20b=,x-team=ops' });
const user = await bridle.account();
const usual = { ...bridle.options.variables };

function restartWith(changes) {
  bridle.options.variables = { ...usual, ...changes };
  return bridle.restart();
}

const looping = (config, it) =>
  flowOf({ loop: { kind: 'each', config: { result: 1, ...config } }, it: { ...it, parent: 'loop' } }, 'start>loop');

test('a run that parks over a restart is one trace, with the journal’s times and none of its data', async () => {
  const api = await startApi((_request, response) => json(response, { answer: 'private' }));
  const calls = [{ name: 'save' }, { name: 'private' }];
  await connectModel(user, ({ results }) => (results.length ? { text: 'private' } : { calls }));
  const flow = oneAgent({ model: 'fake/big', prompt: '{{ input.message }}' }, { save: post(`${api.url}/private`) });
  const { run } = await user.run(flow, { message: 'private' });
  await bridle.restart();
  await user.decide((await user.approvals(run))[0], 'approve');
  const { steps } = await user.until(run, 'succeeded');

  const trace = await collector.trace(run, 8);
  expect(trace).toMatchObject({
    RUN: {
      name: 'run endpoint',
      events: [{ name: 'parked' }, { name: 'resumed' }],
      attributes: { 'bridle.credits': 1 },
    },
    start: { name: 'node start', parent: 'RUN' },
    helper: { name: 'invoke_agent helper', parent: 'RUN' },
    'helper/1': { name: 'chat big', parent: 'helper' },
    'helper/1/0': {
      name: 'execute_tool http_request',
      parent: 'helper',
      events: [{ name: 'asked' }, { name: 'decided' }],
    },
    'helper/1/1': { parent: 'helper', status: { code: 2, message: 'unbound_tool' } },
    'helper/2': { name: 'chat big', parent: 'helper' },
    reply: { parent: 'RUN', status: {} },
  });
  expect(trace['helper/1'].attributes).toMatchObject({
    'gen_ai.provider.name': 'fake',
    'gen_ai.request.model': 'big',
    'gen_ai.usage.input_tokens': 10,
    'gen_ai.usage.output_tokens': 5,
    'gen_ai.response.finish_reasons': ['tool_calls'],
  });
  for (const { key, start, end } of steps) expect(trace[key]).toMatchObject({ start, end });
  const [{ url, headers, body }] = collector.requests;
  expect([url, headers['x-key'], headers['x-team']]).toEqual(['/v1/traces', 'a b=', 'ops']);
  expect(plainAttributes(JSON.parse(body).resourceSpans[0].resource.attributes)['service.name']).toBe('bridle');
  expect(JSON.stringify(collector.requests)).not.toContain('private');
});

test('a step that a retry reopens has one span, and a failure marks its node and its run', async () => {
  const api = await startApi((_request, response) => json(response, 1, api.requests.length === 2 ? 200 : 500));
  const { run } = await user.run(looping({ items: [1], retry: { attempts: 2, seconds: 0 } }, get(api.url)));
  const trace = await collector.trace(run, 4);
  expect(trace).toMatchObject({ loop: { events: [{ name: 'retry' }] }, 'loop/0/it': { parent: 'loop' } });
  expect(trace['loop/0/it'].status).toEqual({});

  const failed = await user.run(oneStep(get(`${api.url}/bad`)));
  const { RUN, step } = await collector.trace(failed.run, 3);
  const status = { code: 2, message: 'http_error' };
  expect([RUN.status, step.status]).toEqual([status, status]);
});

test('a cancelled run’s unfinished steps end with it', async () => {
  const { run } = await user.run(looping({ items: [1] }, { kind: 'approval', config: { message: 'Go?' } }));
  await user.ok('POST', `/api/runs/${run}/cancel`);
  const trace = await collector.trace(run, 4);
  for (const key of ['RUN', 'loop', 'loop/0/it']) expect(trace[key].attributes['bridle.status']).toBe('cancelled');
});

test('a large loop says how many of its spans are left out', async () => {
  const { run } = await user.run(looping({ items: '{{ input }}' }, set(1)), Array(MOST_SPANS_PER_NODE + 7).fill(0));
  expect((await collector.trace(run, MOST_SPANS_PER_NODE + 3)).loop.attributes['bridle.spans.omitted']).toBe(7);
});

test('a sampled run is traced whole, and a stop sends what waits', async () => {
  const sampler = { OTEL_TRACES_SAMPLER: 'parentbased_traceidratio', OTEL_TRACES_SAMPLER_ARG: '0.5' };
  await restartWith({ ...sampler, OTEL_BSP_SCHEDULE_DELAY: '600000' });
  const slug = await user.publish(oneStep(set(1)));
  const answers = await Promise.all(Array.from({ length: 40 }, () => user.call(slug)));
  const counts = () => new Set(answers.map(({ run }) => collector.spansOf(run).length));
  expect(counts()).toEqual(new Set([0]));
  await restartWith({});
  await eventually(() => expect(counts()).toEqual(new Set([0, 4])));
});

test('the default is protobuf, which is sent again after a 503, to a private address that tools may not reach', async () => {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push({ headers: request.headers, bytes: gunzipSync(Buffer.concat(await request.toArray())) });
    response.writeHead(received.length === 1 ? 503 : 200).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  await restartWith({
    BRIDLE_ALLOW_HOSTS: '',
    OTEL_EXPORTER_OTLP_PROTOCOL: '',
    OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `http://127.0.0.1:${server.address().port}/spans`,
  });
  const { run } = await user.run(oneStep(set(1)));
  await eventually(() => expect(received.length).toBeGreaterThan(1));
  expect(received[1].headers['content-type']).toBe('application/x-protobuf');
  // Field 1, with a length; and a string value, which is the same.
  expect([received[1].bytes[0], received[1].bytes]).toEqual([0x0a, received[0].bytes]);
  expect(received[1].bytes.includes(`\n${String.fromCharCode(run.length)}${run}`)).toBe(true);
});

test('a collector that hangs costs no run, and no more than the queue', async () => {
  const held = [];
  const stuck = await startApi((_request, response) => (held.length === 0 ? held.push(response) : response.end()));
  const sizes = { OTEL_BSP_MAX_QUEUE_SIZE: '8', OTEL_BSP_MAX_EXPORT_BATCH_SIZE: '4' };
  await restartWith({ OTEL_EXPORTER_OTLP_ENDPOINT: stuck.url, OTEL_EXPORTER_OTLP_TIMEOUT: '60000', ...sizes });
  const slug = await user.publish(oneStep(set(1)));
  const answers = await Promise.all(Array.from({ length: 30 }, () => user.call(slug)));
  await eventually(() => expect(stuck.requests).toHaveLength(1));
  held[0].writeHead(400).end();
  await eventually(() => expect(stuck.requests).toHaveLength(3));
  await restartWith({});
  expect([answers.every(({ status }) => status === 200), stuck.requests.length]).toEqual([true, 3]);
  expect(bridle.errors.splice(0).map(String)).toEqual([expect.stringContaining('the collector answered 400')]);
});

test('with no endpoint there is no exporter, and one that is switched off sends nothing', async () => {
  expect(readTraceSettings({})).toBeUndefined();
  expect(readTraceSettings({ OTEL_TRACES_EXPORTER: 'otlp', OTEL_SERVICE_NAME: 'bridle' })).toBeUndefined();
  expect(readTraceSettings({ ...usual, OTEL_TRACES_EXPORTER: 'none' })).toBeUndefined();
  const before = collector.requests.length;
  for (const changes of [{ OTEL_EXPORTER_OTLP_ENDPOINT: undefined }, { OTEL_SDK_DISABLED: 'true' }]) {
    await restartWith(changes);
    await user.run(oneStep(set(1)));
  }
  await restartWith({});
  expect(collector.requests).toHaveLength(before);
});

test.each([
  ['OTEL_EXPORTER_OTLP_ENDPOINT', 'private:4318'],
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc'],
  ['OTEL_EXPORTER_OTLP_HEADERS', 'Authorization: private'],
  ['OTEL_EXPORTER_OTLP_TRACES_HEADERS', 'key=private%0a'],
  ['OTEL_TRACES_SAMPLER', 'xray'],
  ['OTEL_BSP_MAX_QUEUE_SIZE', '-1'],
])('a bad %s is named, and not repeated', (name, value) => {
  expect(() => readTraceSettings({ ...usual, [name]: value })).toThrow(new RegExp(`^${name} must be (?!.*private)`));
});
