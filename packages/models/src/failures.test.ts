import { inspect } from 'node:util';
import { BridleError, replyText } from '@bridle/flow';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { API_KEY, setUp, targets, targetsAndModes } from './testing/harness.ts';

const atOnce = { 'retry-after-ms': '1' };
const failure = (promise) => promise.then(expect.unreachable, (error) => error);

afterEach(() => vi.restoreAllMocks());

describe.each(targetsAndModes)('$target, streams: $streams', (mode) => {
  test('retries passing faults three times', async () => {
    const faults = [408, 429, 529, 500].map((status) => ({ status, headers: atOnce }));
    const recovers = await setUp(mode, [...faults.slice(0, 3), { text: 'Yes.' }]);
    const retries = [];
    const reply = await recovers.step({ onRetry: (error, wait) => retries.push(`${error.code} ${wait}`) });
    expect(replyText(reply)).toBe('Yes.');
    expect(retries).toEqual(['model_unavailable 1', 'model_rate_limited 1', 'model_unavailable 1']);

    const fails = await setUp(mode, faults);
    expect(await failure(fails.step())).toMatchObject({ code: 'model_unavailable', retryable: true });
    expect(fails.requests).toHaveLength(4);
  });

  test('retries a lost connection', async () => {
    vi.spyOn(Math, 'random').mockReturnValue(0);
    const { step } = await setUp(mode, [{ interrupt: 'drop' }, { text: 'Yes.' }]);
    const onRetry = vi.fn();
    expect(replyText(await step({ onRetry }))).toBe('Yes.');
    expect(onRetry.mock.calls).toMatchObject([[{ code: 'model_unavailable' }, 250]]);
  });

  test('hands a long wait to the caller', async () => {
    const { step, requests } = await setUp(mode, [{ status: 429, headers: { 'retry-after': '61' } }]);
    expect(await failure(step())).toMatchObject({ code: 'model_rate_limited', retryable: true, retryAfter: 61 });
    expect(requests).toHaveLength(1);
  });

  test('names each lasting fault, tries once and hides the key', async () => {
    const faults = [
      [401, 'Incorrect API key', 'model_unauthorized'],
      [400, 'API key not valid. Please pass a valid API key', 'model_unauthorized'],
      [404, 'No model of that name', 'model_not_found'],
      [429, 'insufficient_quota', 'model_quota_exhausted'],
      [400, 'Your credit balance is too low', 'model_quota_exhausted'],
      [400, 'gemma:2b does not support tools', 'model_no_tools'],
      [500, 'tools param requires --jinja flag', 'model_no_tools'],
      [400, 'prompt is too long', 'model_context_exceeded'],
      [422, 'Unknown field', 'model_rejected'],
    ] as const;
    const { step, requests } = await setUp(
      mode,
      faults.map(([status, message]) => ({ status, error: `${message} for ${API_KEY}` })),
    );
    for (const [status, message, code] of faults) {
      const error = await failure(step());
      expect(error).toBeInstanceOf(BridleError);
      expect(error).toMatchObject({ code, retryable: false, delivery: undefined });
      expect(error.message).toMatch(/^Provider "acme" \(model /);
      expect(error.message).toContain(`(HTTP ${status}): ${message} for [redacted]. `);
      expect(inspect(error, { depth: null })).not.toContain(API_KEY);
    }
    expect(requests).toHaveLength(faults.length);
  });

  test('follows no redirect', async () => {
    const { step, requests } = await setUp(mode, [{ status: 307, headers: { location: '/v1/chat/completions' } }]);
    expect(await failure(step())).toMatchObject({ code: 'model_redirected', retryable: false });
    expect(requests).toHaveLength(1);
  });

  test.each(['text/html', 'text/plain'])('says when the reply is a page of %s', async (type) => {
    const { step } = await setUp(mode, [{ body: `<html>${API_KEY}`, headers: { 'content-type': type } }]);
    const error = await failure(step());
    expect(error).toMatchObject({ code: 'model_bad_reply', retryable: false });
    expect(error.message).not.toContain('sk-');
  });

  test('an abort ends the wait', async () => {
    const { step } = await setUp(mode, [{ status: 429, headers: { 'retry-after': '60' } }]);
    const controller = new AbortController();
    const reason = new Error('Cancelled');
    const onRetry = vi.fn(() => setImmediate(() => controller.abort(reason)));
    expect(await failure(step({ signal: controller.signal, onRetry }))).toBe(reason);
    expect(onRetry).toHaveBeenCalledExactlyOnceWith(expect.any(BridleError), 60_000);
  });

  test('an abort ends the request', async () => {
    const { step, requests, streamed } = await setUp(mode, [{ text: 'It is', interrupt: 'hang' }]);
    const controller = new AbortController();
    const reason = new Error('Cancelled');
    const outcome = failure(step({ signal: controller.signal }));
    await vi.waitUntil(() => (mode.streams ? streamed : requests).length, { interval: 2, timeout: 4000 });
    controller.abort(reason);
    expect(await outcome).toBe(reason);
  });
});

describe.each(targets)('a stream from %s', (target) => {
  test.each(['end', 'error', 'drop'] as const)('fails on "%s" after text, and is not retried', async (interrupt) => {
    const reply = { text: 'It is raining', interrupt, error: `Overloaded ${API_KEY}` };
    const { step, requests, streamed } = await setUp({ target, streams: true }, [reply, { text: 'Again' }]);
    const outcome = await step().catch((error) => error);
    // A lost connection may discard text that was still in a buffer, and then a retry is safe.
    if (interrupt === 'drop' && streamed.join('') === 'Again') return expect(replyText(outcome)).toBe('Again');
    expect(outcome).toMatchObject({ code: 'model_unavailable', retryable: true });
    if (interrupt === 'error') expect(outcome.message).toContain(': Overloaded [redacted]. ');
    expect(requests).toHaveLength(1);
  });

  test('is retried when it fails before any text', async () => {
    const replies = [{ calls: [{ name: 'weather' }], interrupt: 'error' as const }, { text: 'Yes.' }];
    const { step } = await setUp({ target, streams: true }, replies);
    expect((await step()).parts).toMatchObject([{ type: 'text', text: 'Yes.' }]);
  });
});

test.each([
  ['anthropic', { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }, 'model_unavailable'],
  [
    'responses',
    { type: 'error', sequence_number: 0, code: 'insufficient_quota', message: 'Pay' },
    'model_quota_exhausted',
  ],
  [
    'responses',
    { type: 'error', sequence_number: 0, code: 'rate_limit_exceeded', message: 'Slow' },
    'model_rate_limited',
  ],
  ['google', { error: { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'Slow' } }, 'model_rate_limited'],
  ['openai', { error: { code: 'context_length_exceeded', message: 'Long' } }, 'model_context_exceeded'],
] as const)('names the error that opens a stream from %s: %j', async (target, event, code) => {
  const { step } = await setUp({ target, streams: true }, [{ body: `data: ${JSON.stringify(event)}\n\n` }]);
  const controller = new AbortController();
  const error = await failure(step({ signal: controller.signal, onRetry: (first) => controller.abort(first) }));
  expect(error.code).toBe(code);
});

test('reads Google’s wait and daily quota from the body', async () => {
  const error = (detail) => ({ status: 429, body: JSON.stringify({ error: { message: 'Quota', details: [detail] } }) });
  const daily = { violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel-FreeTier' }] };
  const { step } = await setUp({ target: 'google' }, [error({ retryDelay: '90s' }), error(daily)]);
  expect(await failure(step())).toMatchObject({ code: 'model_rate_limited', retryAfter: 90 });
  expect(await failure(step())).toMatchObject({ code: 'model_quota_exhausted', retryable: false });
});

test('reads an error that comes with status 200', async () => {
  const { step } = await setUp({ target: 'openai-compatible' }, [{ body: '{"error":{"code":402,"message":"Pay"}}' }]);
  expect(await failure(step())).toMatchObject({ code: 'model_quota_exhausted' });
});

test('a provider that no admin set up may not be private', async () => {
  const { step, requests } = await setUp({ target: 'openai-compatible' }, [{}], { mayBePrivate: false });
  expect(await failure(step())).toMatchObject({ code: 'model_unreachable', retryable: false, delivery: undefined });
  expect(requests).toEqual([]);
});
