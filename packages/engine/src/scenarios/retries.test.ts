import { BridleError } from '@bridle/flow';
import { expect, test } from 'vitest';
import { delay, flowOf, oneStep, read, respond, write } from '../testing/nodes.ts';
import { held, statuses } from '../testing/test-api.ts';
import { TestEngine } from '../testing/test-engine.ts';

const retry = { attempts: 3, seconds: 0 };

test('a read is retried after a wait that doubles, and each attempt is charged', async () => {
  const bridle = new TestEngine({ '/a': statuses(503, 503) });
  const { id } = await bridle.run(oneStep(read('/a', { retry: { attempts: 3, seconds: 60 } })));
  await bridle.skip(60);
  await bridle.journal.until(id, ({ steps, status }) => status === 'waiting' && steps.get('step').retries.length === 2);
  await bridle.skip(120);

  const { status, credits, steps } = await bridle.ended(id);
  const { retries, sent } = steps.get('step');
  expect([status, credits]).toEqual(['succeeded', 3]);
  expect(retries.map(({ at, until }) => Math.round((until - at) / 60_000))).toEqual([1, 2]);
  expect(sent.at).toBeGreaterThanOrEqual(retries[1].until);
});

test('the last attempt’s failure leaves by the error port', async () => {
  const bridle = new TestEngine({ '/a': statuses(500, 502, 503) });
  const nodes = { step: read('/a', { retry }), good: respond('good'), bad: respond('{{ step.error.status }}') };
  const { output } = await bridle.run(flowOf(nodes, 'start>step>good step:error>bad'));
  expect([output, bridle.api.requests.length]).toEqual([503, 3]);
});

test('a write is not repeated after a 5xx, unless it is idempotent, and then under one key', async () => {
  const bridle = new TestEngine({ '/plain': statuses(503), '/keyed': statuses(503, 503) });
  expect((await bridle.run(oneStep(write('/plain', { retry })))).error.code).toBe('http_error');
  expect((await bridle.run(oneStep(write('/keyed', { retry, idempotent: true })))).status).toBe('succeeded');
  const [none, key, ...repeats] = bridle.api.requests.map(({ headers }) => headers['idempotency-key']);
  expect([none, key, repeats]).toEqual([undefined, expect.any(String), [key, key]]);
});

test('a write that reached nobody is retried, and charged once', async () => {
  const failures = [new BridleError('network', 'Nobody listens.', { delivery: 'unsent', retryable: true })];
  const bridle = new TestEngine({ '/a': () => (failures.length > 0 ? Promise.reject(failures.pop()) : {}) });
  expect(await bridle.run(oneStep(write('/a', { retry })))).toMatchObject({ status: 'succeeded', credits: 1 });
  expect(bridle.api.requests).toHaveLength(2);
});

test('a timeout aborts each attempt', async () => {
  const bridle = new TestEngine({ '/a': held() });
  const { error, steps } = await bridle.run(oneStep(read('/a', { retry, timeout: 0.05 })));
  expect([error.code, steps.get('step').retries.length]).toEqual(['timeout', 2]);
  expect(bridle.api.requests.at(-1).signal.aborted).toBe(true);
});

test('a timeout also bounds a wait that would have parked the run', async () => {
  expect((await new TestEngine().run(oneStep(delay(3600, { timeout: 0.01 })))).error.code).toBe('timeout');
});
