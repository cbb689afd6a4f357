import { describe, expect, test } from 'vitest';
import { API_KEY, after, firstError, question, raw, setUp } from './testing/harness.ts';

describe.each(['status', 'body', 'stream'])('an error in the %s', (place) => {
  const failing = (status, error) => {
    const reply = { status: raw({ error }, status), body: raw({ error }), stream: raw([{ error }]) }[place];
    return setUp({ target: 'openai-compatible', streams: place === 'stream' }, [reply]);
  };

  test.each([
    [429, { code: 'project_spend_limit_exceeded', message: 'Raise it' }],
    [429, { code: 'credit_balance_exhausted', message: 'Pay' }],
    [429, { code: 'organization_usage_limit_exceeded', message: 'Ask' }],
    [429, { type: 'rate_limit_error', message: 'Paused', details: { error_code: 'enforced_spend_limit_reached' } }],
    [400, { type: 'invalid_request_error', message: 'You have reached your specified API usage limits.' }],
    [429, { code: 429, message: 'Your project has exceeded its monthly spending cap.' }],
    [429, { code: '1113', message: 'Insufficient balance or no resource package.' }],
    [403, { code: 403, message: 'Key limit exceeded' }],
  ])('%i %j is a spend limit, which is not retried', async (status, error) => {
    const { step, requests } = await failing(status, error);
    await expect(step()).rejects.toMatchObject({ code: 'model_quota_exhausted', retryable: false });
    expect(requests).toHaveLength(1);
  });

  test('that is a limit by the minute is retried, though it speaks of billing', async () => {
    const message = 'You exceeded your current quota, please check your plan and billing details.';
    expect(await firstError((await failing(429, { code: 429, message })).step)).toMatchObject({
      code: 'model_rate_limited',
      retryable: true,
    });
  });

  test('from OpenRouter has the cause that its provider gave', async () => {
    const inner = JSON.stringify({ type: 'error', error: { message: `prompt is too long for ${API_KEY}` } });
    const metadata = { raw: inner, provider_name: 'Anthropic' };
    const error = await firstError(
      (await failing(400, { code: 400, message: 'Provider returned error', metadata })).step,
    );
    expect(error.code).toBe('model_context_exceeded');
    expect(error.message).toContain('Provider returned error (Anthropic): prompt is too long for [redacted].');
  });

  test.each([
    [{ code: 'content_filter', message: 'Filtered: my credit balance' }, 'model_refused', 'filtered the prompt'],
    [{ code: 'model_not_found', message: 'No such model' }, 'model_not_found', 'Check the model’s name'],
    [
      { message: 'Function tools are not supported here. Please use /v1/responses instead.' },
      'model_needs_responses',
      'protocol to Responses',
    ],
  ])('%j is %s', async (error, code, remedy) => {
    expect(await firstError((await failing(400, error)).step)).toMatchObject({
      code,
      message: expect.stringContaining(remedy),
    });
  });
});

test.each([
  ['Ollama', 'the input length exceeds the context length'],
  ['LM Studio', 'Try to load the model with a larger context length, or provide a shorter input'],
  ['Bedrock', 'Input is too long for requested model.'],
  ['xAI', "This model's maximum prompt length is 131072 but the request contains 537812 tokens"],
  ['Together', "The input (516368 tokens) is longer than the model's context length (262144 tokens)."],
  ['DeepInfra', 'Requested input length 600010 exceeds maximum input length 131071'],
  ['Z.ai', 'Prompt exceeds max length'],
  ['Moonshot', 'Your request exceeded model token limit'],
  ['MiniMax', 'context window exceeds limit'],
])('%s’s refusal of a long prompt is known as one', async (_, error) => {
  const { step } = await setUp({ target: 'openai-compatible' }, [{ status: 400, error }]);
  await expect(step()).rejects.toMatchObject({ code: 'model_context_exceeded' });
});

const forbidden = (field) => JSON.stringify({ detail: [{ type: 'extra_forbidden', loc: ['body', field] }] });

test.each([
  [
    'openai',
    "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    /"max_tokens":9/,
    /"max_completion_tokens":9/,
  ],
  ['openai', forbidden('seed'), /"seed":7/, /"random_seed":7/],
  ['openai', forbidden('stream_options'), /stream_options/, /"stream":true/],
  [
    'openai',
    'Tool call id was call_0_0 but must be a-z, A-Z, 0-9, with a length of 9.',
    /call_0_0/,
    /"id":"(\w{9})".*"tool_call_id":"\1"/,
  ],
  ['openai', '`reasoning_effort` must be one of `low`, `medium`, or `high`', /effort":"none"/, /effort":"low"/],
  ['anthropic', 'system.0.cache_control: Extra inputs are not permitted', /cache_control/, /"tools"/],
] as const)(
  '%s: after the refusal %j a step is asked as the server wants, and so is the next',
  async (target, error, refused, taken) => {
    const { step, requests } = await setUp({ target, streams: true }, [
      { calls: [{ name: 'weather' }] },
      { status: 400, error },
      { text: 'Yes.' },
    ]);
    const request = { messages: after(await step()), options: { maxTokens: 9, seed: 7, reasoning: 'none' } } as const;
    await step(request);
    await step(request);
    expect(requests.slice(1).map(({ text }) => refused.test(text))).toEqual([true, false, false]);
    expect(requests[3].text).toMatch(taken);
  },
);

test('a refusal that giving way does not cure is reported, and teaches nothing', async () => {
  const { step, requests } = await setUp({ target: 'openai', streams: true }, [
    { status: 400, error: 'Bad stream_options' },
  ]);
  for (let steps = 0; steps < 2; steps++) await expect(step()).rejects.toThrow('Bad stream_options');
  expect(requests.map(({ body }) => 'stream_options' in body)).toEqual([true, false, true, false]);
});

test('a user’s message never follows results, which Mistral refuses', async () => {
  const { step, requests } = await setUp({ target: 'openai-compatible' }, [{ calls: [{ name: 'weather' }] }]);
  await step({ messages: [...after(await step()), question] });
  expect(requests[1].body.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant', 'user']);
});
