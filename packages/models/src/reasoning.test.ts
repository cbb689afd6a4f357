import { replyText } from '@bridle/flow';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ThinkSplitter, ThinkTags, UnopenedSplitter } from './step/think-tags.ts';
import { after, completion, firstError, question, raw, setUp, targetsAndModes } from './testing/harness.ts';

const tool_calls = [{ index: 0, id: 'c1', type: 'function', function: { name: 'weather', arguments: '{}' } }];
const sentCalls = tool_calls.map(({ index: _, ...call }) => call);
const said = (text, ...more) => ({
  role: 'assistant',
  reply: { parts: [...more, { type: 'text', text }], finish: 'stop', usage: {} },
});
const repliesIn = ({ body }) => body.messages.filter(({ role }) => role === 'assistant');

describe.each(targetsAndModes)('$target, streams: $streams', (mode) => {
  test('reasoning in tags is no part of the answer', async () => {
    const { step, streamed, requests } = await setUp(mode, [
      { text: '\n<think>A secret plan</think>\n\nUse the <think> tag.' },
    ]);
    const reply = await step();
    expect(reply.parts).toMatchObject([{ type: 'reasoning', text: 'A secret plan' }, { text: 'Use the <think> tag.' }]);
    expect(streamed.join('')).toBe(mode.streams ? 'Use the <think> tag.' : '');
    await step({ messages: after(reply) });
    expect(requests[1].text).not.toContain('secret');
  });

  test('a tag that never closes leaves no answer', async () => {
    const { step, streamed } = await setUp(mode, [
      { text: '<think>A secret', finish: 'length' },
      { text: '<think>A secret' },
    ]);
    expect(replyText(await step())).toBe('');
    expect(await firstError(step)).toMatchObject({
      code: 'model_unavailable',
      message: expect.stringContaining('thinking'),
    });
    expect(streamed).toEqual([]);
  });
});

test('how a text is cut into pieces does not change what is reasoning', async () => {
  const text = fc.array(fc.constantFrom('<think>', '</think>', '<', '<thi', '</', 'nk>', ' ', '\n', 'a'), {
    maxLength: 12,
  });
  const property = fc.property(text, fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }), (words, sizes) => {
    const whole = words.join('');
    const splitter = new ThinkSplitter();
    let answer = '';
    for (let at = 0, turn = 0; at < whole.length; turn++) {
      const size = sizes[turn % sizes.length];
      answer += splitter.push(whole.slice(at, at + size));
      at += size;
    }
    expect(answer + splitter.end()).toBe(whole.replace(/^(\s*<think>.*?(<\/think>\s*|$))+/s, ''));
  });
  await fc.assert(property, { seed: 14, numRuns: 2000 });
});

test.each(['DeepSeek-R1', 'Qwen/Qwen3.5-27B', 'GLM-4.7-Flash', 'nvidia/nemotron-3-nano'])(
  '%s, whose opening tag is in the prompt, is held back until the tag closes or it shows that it has none',
  async (model) => {
    const answer = 'An answer of several pieces.';
    const thinks = { text: `A secret plan.\n</think>\n\n${answer}` };
    const named = 'Close it with `</think>`, as ever.';
    const replies = [thinks, { calls: [{ name: 'weather' }] }, thinks, { text: named }, { text: answer }];
    const { step, streamed } = await setUp({ target: 'openai-compatible', streams: true }, replies);
    for (const expected of [answer, '', answer, named, answer]) {
      expect([replyText(await step({}, model)), streamed.join('')]).toEqual([expected, expected]);
      if (expected === answer) expect(streamed.length).toBeGreaterThan(1);
      streamed.length = 0;
    }
  },
);

test('such a model is not held back where its server gives the reasoning apart', async () => {
  const reply = completion(true, {}, [{ reasoning: 'A plan' }, { content: 'Yes, ' }, { content: 'it is.' }]);
  const { step, streamed } = await setUp({ target: 'openai-compatible', streams: true }, [reply]);
  await step({}, 'glm-4.7');
  expect(streamed).toEqual(['Yes, ', 'it is.']);
});

test('a stream that is held back shows its answer, however it is cut into pieces', async () => {
  const words = fc.array(fc.constantFrom('<think>', '</think>', '</', 'think>', ' ', '\n', 'a'), { maxLength: 8 });
  const property = fc.property(words, fc.integer({ min: 1, max: 9 }), (given, size) => {
    const text = `${given.join('')}</think>\nYes.`;
    const splitter = new UnopenedSplitter();
    const shown = text.match(new RegExp(`.{1,${size}}`, 'gs')).map((piece) => splitter.push(piece));
    const { parts } = new ThinkTags('qwq').separate({ parts: [{ type: 'text', text }], end: 'stop' });
    expect(shown.join('')).toBe(replyText({ parts }));
  });
  await fc.assert(property, { seed: 14, numRuns: 2000 });
});

describe.each([false, true])('streams: %s', (streams) => {
  const chunk = (text) => ({ type: 'thinking', thinking: [{ type: 'text', text }] });
  const signed = { type: 'reasoning.text', index: 0, format: 'google-gemini-v1', text: 'Let me see', signature: 'sig' };
  const sealed = { type: 'reasoning.encrypted', index: 0, id: 'c1', data: 'sealed' };
  const extra_content = { google: { thought_signature: 'sig' } };

  test.each([
    ['Groq', { reasoning: 'Let me see' }, [{ reasoning: 'Let me' }, { reasoning: ' see', reasoning_content: '' }]],
    ['DeepSeek', { reasoning_content: 'Let me see' }, [{ reasoning_content: 'Let me' }, { reasoning_content: ' see' }]],
    ['DeepSeek, with no thought,', { reasoning_content: '' }, [{ reasoning_content: '' }]],
    [
      'Mistral',
      { content: [chunk('Let me see'), { type: 'text', text: 'Wait' }] },
      [{ content: [chunk('Let me')] }, { content: [chunk(' see')] }, { content: 'Wait' }],
    ],
    [
      'MiniMax',
      { content: '<think>Let me see</think>\n\nWait' },
      [{ content: '<thi' }, { content: 'nk>Let me see</th' }, { content: 'ink>\n\nWait' }],
    ],
    ['Gemini', { extra_content }, [{ extra_content }]],
    [
      'OpenRouter',
      { reasoning: 'Let me see', reasoning_details: [signed, sealed] },
      [
        { reasoning: 'Let me', reasoning_details: [{ ...signed, text: 'Let me', signature: '' }] },
        { reasoning: ' see', reasoning_details: [{ ...signed, text: ' see', signature: null }] },
        { reasoning_details: [{ ...signed, text: undefined }, sealed] },
      ],
    ],
  ])('%s gets its reasoning back as it gave it', async (_, whole, deltas) => {
    const reply = completion(streams, { ...whole, tool_calls }, [...deltas, { tool_calls }]);
    const { step, requests, streamed } = await setUp({ target: 'openai-compatible', streams }, [reply]);
    const first = await step();
    expect(replyText(first) + streamed.join('')).not.toContain('Let me');
    await step({ messages: after(first) });
    expect(repliesIn(requests[1])).toEqual([{ role: 'assistant', content: null, ...whole, tool_calls: sentCalls }]);
  });

  test('commentary is not shown, and goes back with its phase', async () => {
    const items = [
      { type: 'reasoning', id: 'rs_1', summary: [], content: [{ type: 'reasoning_text', text: 'Let me see' }] },
      { type: 'reasoning', id: 'rs_2', summary: [] },
      ...[
        ['I will look.', 'commentary'],
        ['Yes.', 'final_answer'],
      ].map(([text, phase]) => ({ type: 'message', phase, content: [{ type: 'output_text', text }] })),
      { type: 'reasoning', id: 'rs_3', summary: [], encrypted_content: 'led to nothing' },
    ];
    const response = { status: 'completed', output: items };
    const events = items.flatMap((item, output_index) => [
      { type: 'response.output_item.added', output_index, item: { ...item, content: [] } },
      ...(item.phase ? [{ type: 'response.output_text.delta', output_index, delta: item.content[0].text }] : []),
    ]);
    const reply = raw(streams ? [...events, { type: 'response.completed', response }] : response);
    const { step, streamed, requests } = await setUp({ target: 'responses', streams }, [reply]);
    const first = await step();
    expect([replyText(first), streamed]).toEqual(['Yes.', streams ? ['Yes.'] : []]);
    await step({ messages: after(first) });
    expect(requests[1].body.input.slice(1, -1)).toEqual([
      items[0],
      { role: 'assistant', content: 'I will look.', phase: 'commentary' },
      { role: 'assistant', content: 'Yes.', phase: 'final_answer' },
    ]);
  });
});

test('DeepSeek gets reasoning_content on every reply, once a reply or a refusal shows that it wants it', async () => {
  const refusal = {
    status: 400,
    error: 'The `reasoning_content` in the thinking mode must be passed back to the API.',
  };
  const thinks = completion(false, { reasoning_content: 'Let me see', tool_calls }, []);
  const stored = said('Earlier', { type: 'reasoning', text: 'In no known form' });
  const messages = [question, said('From another model'), question, stored, question];
  const reasoningIn = (request) => repliesIn(request).map((reply) => reply.reasoning_content);

  const shown = await setUp({ target: 'openai-compatible' }, [thinks]);
  const turn = after(await shown.step()).slice(1);
  await shown.step({ messages });
  await shown.step({ messages: [...messages, ...turn] }, 'not-yet-asked');
  expect(shown.requests.slice(1).map(reasoningIn)).toEqual([
    ['', 'In no known form'],
    ['', 'In no known form', 'Let me see'],
  ]);

  const { step, requests } = await setUp({ target: 'openai-compatible' }, [refusal, thinks]);
  await step({ messages });
  await step({ messages });
  expect(requests.map(reasoningIn)).toEqual([
    [undefined, undefined],
    ['', 'In no known form'],
    ['', 'In no known form'],
  ]);
});

test('a server that refuses its own reasoning gets none from then on', async () => {
  const thinks = completion(false, { reasoning: 'Let me see', tool_calls }, []);
  const refusal = { status: 400, error: "'messages.1' : property 'reasoning' is unsupported" };
  const { step, requests } = await setUp({ target: 'openai-compatible' }, [thinks, refusal, { text: 'Yes.' }]);
  const messages = after(await step());
  await step({ messages });
  await step({ messages });
  expect(requests.map(({ text }) => text.includes('Let me see'))).toEqual([false, true, false, false]);
});

test.each([
  ['gpt-5.4', 'high', { effort: 'high' }],
  ['gpt-5.4', 'none', { effort: 'none' }],
  ['gpt-5', 'none', { effort: 'minimal' }],
  ['openai/gpt-5.4', 'low', { effort: 'low' }],
  ['my-deployment', 'low', { effort: 'low' }],
  ['gpt-4.1', 'low', undefined],
] as const)(
  'over Responses, %s with reasoning %s is asked for %j and no summary',
  async (model, reasoning, expected) => {
    const { step, requests } = await setUp({ target: 'responses' }, [{ text: 'Yes.' }]);
    await step({ options: { reasoning } }, model);
    expect([requests[0].body.model, requests[0].body.reasoning]).toEqual([model, expected]);
  },
);
