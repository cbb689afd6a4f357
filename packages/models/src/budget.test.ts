import { describe, expect, test, vi } from 'vitest';
import { completion, firstError, raw, setUp, targets, targetsAndModes } from './testing/harness.ts';

const capOf = ({ body }) => body.max_tokens ?? body.max_output_tokens ?? body.generationConfig?.maxOutputTokens;
const thinkingOf = ({ body }) => body.thinking?.budget_tokens ?? body.generationConfig?.thinkingConfig?.thinkingBudget;

describe.each(targets)('%s', (target) => {
  test('asks for no more than the budget or the options allow', async () => {
    const { step, requests } = await setUp({ target }, [{ text: 'Yes.' }]);
    await step({ outputLimit: 300 });
    await step({ outputLimit: 300, options: { maxTokens: 900 } });
    await step({ outputLimit: 300, options: { maxTokens: 90 } });
    await step({ outputLimit: 3000, options: { maxTokens: 2900, reasoning: 'high' } });
    await step({ outputLimit: 300, options: { reasoning: 'high' } });
    expect(requests.map(capOf)).toEqual([300, 300, 90, target === 'anthropic' ? 3000 : 2900, 300]);
    const hasBudget = target === 'anthropic' || target === 'google';
    expect(requests.slice(3).map(thinkingOf)).toEqual([hasBudget ? 1500 : undefined, undefined]);
  });
});

test('a budget never raises Claude’s own cap', async () => {
  const { step, requests } = await setUp({ target: 'anthropic' }, [{ text: 'Yes.' }]);
  await step({ outputLimit: 900_000 });
  await step();
  expect(requests.map(capOf)).toEqual([64_000, 64_000]);
});

test('a budget below the least cap of Responses sends nothing', async () => {
  const { step, requests } = await setUp({ target: 'responses' }, [{ text: 'Yes.' }]);
  const onLostTry = vi.fn();
  expect(await firstError(step, { outputLimit: 15, onLostTry })).toMatchObject({ code: 'budget_exceeded' });
  expect([requests, onLostTry.mock.calls]).toEqual([[], []]);
});

test.each([
  ['max_tokens is too large: 100000. This model supports at most 16384 completion tokens.', [16_384, 16_384]],
  ['Invalid max_tokens value, the valid range of max_tokens is [1, 8192]', [8192, 8192]],
  ['max_tokens is too large (request req-2048)', [50_000, 50_000]],
  [
    'The maximum context length is 8192 tokens. You requested 101500 (1500 in the messages, 100000 in the completion)',
    [undefined, 100_000],
  ],
])('a budget above what the server takes does not fail the step: %s', async (error, caps) => {
  const { step, requests } = await setUp({ target: 'openai-compatible' }, [{ status: 400, error }, { text: 'Yes.' }]);
  await step({ outputLimit: 100_000 });
  await step({ outputLimit: 100_000 });
  expect(requests.map(capOf)).toEqual([100_000, ...caps]);
});

test('a cap of the agent’s own that is refused is an error', async () => {
  const { step, requests } = await setUp({ target: 'openai' }, [{ status: 400, error: 'max_tokens is above 4096' }]);
  expect(await firstError(step, { outputLimit: 9000, options: { maxTokens: 8000 } })).toMatchObject({
    code: 'model_rejected',
  });
  expect(requests).toHaveLength(1);
});

describe.each(targetsAndModes)('$target, streams: $streams', (mode) => {
  test('a refusal is no lost try, and a broken reply or a stopped request is', async () => {
    const controller = new AbortController();
    const replies = [{ status: 400 }, { status: 503 }, { interrupt: 'drop' }, { interrupt: 'hang' }] as const;
    const { step, requests } = await setUp(mode, [...replies]);
    const onLostTry = vi.fn();
    const counts = [];
    for (let tries = 0; tries < 3; tries++) {
      await firstError(step, { onLostTry });
      counts.push(onLostTry.mock.calls.length);
    }
    const stopped = step({ onLostTry, signal: controller.signal }).catch(() => onLostTry.mock.calls.length);
    await vi.waitUntil(() => requests.length === 4, { interval: 2, timeout: 4000 });
    controller.abort();
    expect([...counts, await stopped]).toEqual([0, 0, 1, 2]);
  });
});

test('a lost try has the tokens that were reported by then, and one that never began is not lost', async () => {
  const onLostTry = vi.fn();
  await firstError((await setUp({ target: 'anthropic' }, [{ text: 'It is', interrupt: 'error' }])).step, { onLostTry });
  await firstError((await setUp({ target: 'openai' }, [completion(false, {}, [], { finish_reason: 'error' })])).step, {
    onLostTry,
  });
  await firstError((await setUp({ target: 'openai' }, [{}], { mayBePrivate: false })).step, { onLostTry });
  const limited = raw([{ type: 'error', code: 'rate_limit_exceeded', message: 'Slow down' }]);
  await firstError((await setUp({ target: 'responses', streams: true }, [limited])).step, { onLostTry });
  expect(onLostTry.mock.calls).toEqual([[{ input: 10, output: 5 }], [{ input: 10, output: 5 }]]);
});

test('reasoning that is counted only in the total is output', async () => {
  const usage = { prompt_tokens: 35, completion_tokens: 12, total_tokens: 109 };
  const reply = raw({ choices: [{ message: { content: 'Yes.' }, finish_reason: 'stop' }], usage });
  expect((await (await setUp({ target: 'openai' }, [reply])).step()).usage).toEqual({ input: 35, output: 74 });
});
