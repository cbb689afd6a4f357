import { replyText } from '@bridle/flow';
import { describe, expect, test, vi } from 'vitest';
import { after, completion, firstError, question, raw, setUp, targetsAndModes } from './testing/harness.ts';

const oslo = { name: 'weather', arguments: { city: 'Oslo' } };
const chatCall = { index: 0, id: 'c1', function: { name: 'weather', arguments: '{}' } };
const functionCall = { type: 'function_call', call_id: 'c1', name: 'weather', arguments: '{}' };
const message = (text, phase?) => ({ type: 'message', phase, content: [{ type: 'output_text', text }] });

describe.each(targetsAndModes)('$target, streams: $streams', (mode) => {
  test.each(['length', 'content_filter'] as const)('a reply that ends with %s loses its calls', async (finish) => {
    const { step, requests } = await setUp(mode, [{ text: 'Looking.', calls: [oslo], signature: 'opaque', finish }]);
    const reply = await step();
    expect(reply).toMatchObject({ finish, droppedCalls: ['weather'], usage: { input: 10, output: 5 } });
    expect(reply.parts.filter(({ type }) => type === 'call')).toEqual([]);
    await step({ messages: after(reply) });
    expect(requests[1].text).not.toContain('Oslo');
  });

  test('reads a reply in the form that it comes in, also the one that was not asked for', async () => {
    const twin = await setUp({ ...mode, streams: true }, [{ text: 'Yes.', calls: [oslo], signature: 'opaque' }]);
    const { parts, finish } = await twin.step();
    const { step, streamed } = await setUp(mode, [
      { text: 'Yes.', calls: [oslo], signature: 'opaque', streams: !mode.streams },
    ]);
    expect(await step()).toEqual({ parts, finish, usage: expect.any(Object) });
    expect(streamed.join('')).toBe(mode.streams ? 'Yes.' : '');
  });
});

describe.each([false, true])('streams: %s', (streams) => {
  const chat = (whole, ending) =>
    setUp({ target: 'openai-compatible', streams }, [completion(streams, whole, [whole], ending)]);
  const google = (...bodies) =>
    setUp(
      { target: 'google', streams },
      bodies.map((body) => raw(streams ? [body] : body)),
    );
  const responses = (response) =>
    setUp({ target: 'responses', streams }, [raw(streams ? [{ type: 'response.completed', response }] : response)]);

  test.each([
    [{ finish_reason: 'error' }, 'model_unavailable', 'ended with error'],
    [{ finish_reason: 'insufficient_system_resource' }, 'model_unavailable', 'insufficient_system_resource'],
    [{ finish_reason: 'stop', native_finish_reason: 'MALFORMED_FUNCTION_CALL' }, 'model_unavailable', 'MALFORMED'],
    [{ finish_reason: 'error', error: { code: 502, message: 'Upstream gone' } }, 'model_unavailable', 'Upstream gone'],
    [{ finish_reason: 'tool_calls' }, 'model_unavailable', 'holds no call'],
    [{ finish_reason: 'paused' }, 'model_unfinished', 'ended with paused'],
  ])('a completion that ends with %j is no answer', async (ending, code, cause) => {
    const onLostTry = vi.fn();
    const error = await firstError((await chat({ content: 'Half of' }, ending)).step, { onLostTry });
    expect(error).toMatchObject({ code, message: expect.stringContaining(cause) });
    expect(onLostTry).toHaveBeenCalledOnce();
  });

  test.each([
    ['eos', 'stop'],
    ['model_length', 'length'],
    ['sensitive', 'content_filter'],
    ['content_filter: RECITATION', 'content_filter'],
  ])('a completion’s %s is %s', async (finish_reason, finish) => {
    expect(await (await chat({ content: 'Yes.' }, { finish_reason })).step()).toMatchObject({ finish });
  });

  test('a whole completion that names no reason ends well, unless it used all its tokens', async () => {
    const { step } = await chat({ content: 'Yes.', refusal: '', tool_calls: [chatCall] }, { finish_reason: '' });
    expect(await step()).toMatchObject({ finish: 'tool_calls' });
    expect(await step({ options: { maxTokens: 5 } })).toMatchObject({ finish: 'length', droppedCalls: ['weather'] });

    const choices = [{ [streams ? 'delta' : 'message']: { content: 'Half of' }, finish_reason: null }];
    const uncounted = await setUp({ target: 'openai-compatible', streams }, [
      raw(streams ? [{ choices }, '[DONE]'] : { choices }),
    ]);
    expect(await firstError(uncounted.step)).toMatchObject({ code: 'model_unavailable' });
  });

  test('a refusal beside calls is a refusal', async () => {
    const refusal = { type: 'message', content: [{ type: 'refusal', refusal: 'I will not.' }] };
    for (const { step, streamed } of [
      await chat({ refusal: 'I will not.', tool_calls: [chatCall] }, { finish_reason: 'tool_calls' }),
      await responses({ status: 'completed', output: [refusal, functionCall] }),
    ]) {
      expect(await step()).toMatchObject({
        finish: 'content_filter',
        cause: 'refusal: I will not',
        droppedCalls: ['weather'],
      });
      expect(streamed).toEqual([]);
    }
  });

  test.each([
    [{ status: 'queued', output: [] }, 'queued'],
    [{ status: 'cancelled', output: [functionCall] }, 'cancelled'],
    [{ status: 'incomplete', incomplete_details: { reason: 'max_messages' }, output: [functionCall] }, 'max_messages'],
    [{ status: 'completed', output: [message('I will look.', 'commentary')] }, 'commentary'],
    [{ status: 'completed', output: [{ type: 'computer_call' }] }, 'computer_call'],
  ])('the response %j is no answer', async (response, cause) => {
    const error = await firstError((await responses(response)).step);
    expect(error).toMatchObject({
      code: 'model_unfinished',
      retryable: false,
      message: expect.stringContaining(cause),
    });
  });

  test.each([
    ['MALFORMED_RESPONSE', 'model_unavailable'],
    ['MALFORMED_FUNCTION_CALL', 'model_unavailable'],
    ['OTHER', 'model_unfinished'],
  ])('Gemini’s %s is no answer', async (finishReason, code) => {
    const content = { parts: [{ functionCall: { name: 'weather', args: {} } }] };
    const { step } = await google({ candidates: [{ content, finishReason, finishMessage: 'At line 3' }] });
    expect(await firstError(step)).toMatchObject({
      code,
      message: expect.stringContaining(`${finishReason}: At line 3`),
    });
  });

  test('Gemini’s filters give their reason', async () => {
    const promptFeedback = { blockReason: 'JAILBREAK', blockReasonMessage: 'Blocked' };
    const { step } = await google({ promptFeedback }, { candidates: [{ finishReason: 'MODEL_ARMOR' }] });
    expect(await step()).toMatchObject({ finish: 'content_filter', cause: 'PROMPT_BLOCKED: JAILBREAK: Blocked' });
    expect(await step()).toMatchObject({ finish: 'content_filter', cause: 'MODEL_ARMOR' });
  });

  test('Gemini’s reply in two requests is one, with the tokens of both', async () => {
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 2, thoughtsTokenCount: 3 };
    const piece = (text, ending) => ({ candidates: [{ content: { parts: [{ text }] }, ...ending }], usageMetadata });
    const { step, requests } = await google(
      piece('It is ', { finishReason: 'CONTINUATION', continuationToken: 'more' }),
      piece('raining.', { finishReason: 'STOP' }),
    );
    expect(await step()).toEqual({
      parts: [{ type: 'text', text: 'It is raining.' }],
      finish: 'stop',
      usage: { input: 20, output: 10 },
    });
    expect(requests.map(({ body }) => body.continuationToken)).toEqual([undefined, 'more']);
  });

  test('Groq’s rejection of a call becomes a call with a fault, under an id that Mistral takes too', async () => {
    const failed_generation = '{"name": "weather", "arguments": {"town": "insufficient_quota"}}';
    const error = { code: 'tool_use_failed', message: 'Missing property city', failed_generation };
    const refusal = streams ? raw([{ choices: [{ delta: { content: 'Looking.' } }] }, { error }]) : raw({ error }, 400);
    const { step, requests } = await setUp({ target: 'openai-compatible', streams }, [refusal]);
    const reply = await step({ messages: [question] });
    expect(reply.parts.at(-1)).toEqual({
      type: 'call',
      id: expect.stringMatching(/^[a-z\d]{9}$/),
      name: 'weather',
      arguments: '{"town": "insufficient_quota"}',
      fault: 'Missing property city.',
    });
    expect([replyText(reply), requests.length]).toEqual([streams ? 'Looking.' : '', 1]);
  });
});

test('Claude’s pause_turn is no answer', async () => {
  const paused = raw({ content: [{ type: 'text', text: 'Half of' }], stop_reason: 'pause_turn' });
  expect(await firstError((await setUp({ target: 'anthropic' }, [paused])).step)).toMatchObject({
    code: 'model_unfinished',
  });
});

test('OpenRouter’s error after the token cap is the token cap', async () => {
  const usage = { prompt_tokens: 4, completion_tokens: 9 };
  const events = [{ choices: [{ finish_reason: 'length' }] }, { error: { code: 400, message: 'Limit' }, usage }];
  const { step } = await setUp({ target: 'openai-compatible', streams: true }, [raw(events)]);
  expect(await step()).toEqual({ parts: [], finish: 'length', usage: { input: 4, output: 9 } });
});

test.each([
  [
    'no index',
    [
      { id: '', function: { name: 'a', arguments: '{}' } },
      { id: '', function: { name: 'b', arguments: '{' } },
      { function: { arguments: '}' } },
    ],
  ],
  [
    'one index',
    [
      { index: 0, id: 'x', function: { name: 'a', arguments: '{}' } },
      { index: 0, id: 'y', function: { name: 'b', arguments: {} } },
    ],
  ],
  [
    'mixed pieces',
    [
      { index: 0, id: 'x', function: { name: 'a', arguments: '{' } },
      { index: 1, function: { arguments: '{' } },
      { index: 0, id: 'x', function: { name: 'a', arguments: '}' } },
      { index: 1, function: { name: 'b', arguments: '}' } },
    ],
  ],
])('streamed calls with %s are told apart', async (_, pieces) => {
  const reply = completion(
    true,
    {},
    pieces.map((piece) => ({ tool_calls: [piece] })),
  );
  const { parts } = await (await setUp({ target: 'openai-compatible', streams: true }, [reply])).step();
  expect(parts).toMatchObject([
    { name: 'a', arguments: '{}' },
    { name: 'b', arguments: '{}' },
  ]);
});
