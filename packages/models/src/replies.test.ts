import { ExactInteger, replyText } from '@bridle/flow';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { after, setUp, targetsAndModes } from './testing/harness.ts';

const callsOf = (reply) => reply.parts.filter((part) => part.type === 'call');
const oslo = { name: 'weather', arguments: { city: 'Oslo' } };

describe.each(targetsAndModes)('$target, streams: $streams', (mode) => {
  const { target, streams } = mode;
  const speaksChat = target === 'openai' || target === 'openai-compatible';

  test('gives text and usage as plain JSON', async () => {
    const text = 'Ja, det regner i Tromsø 🌧️ today.';
    const { step, streamed, requests } = await setUp(mode, [{ text }]);
    const reply = await step({ instructions: 'Be brief.' });
    const parts = [{ type: 'text', text }];
    expect(reply).toStrictEqual({ parts, finish: 'stop', usage: { input: 10, output: 5 } });
    expect(streamed.join('')).toBe(streams ? text : '');
    expect(streamed.length > 1).toBe(streams);
    expect(requests[0]).toMatchObject({ stream: streams || target === 'anthropic', tools: ['weather'] });
    expect(requests[0].text).toContain('Be brief.');
  });

  test('gives several calls, and sends their results back', async () => {
    const calls = [oslo, { name: 'weather', arguments: { city: 'Rome' } }];
    const { step, requests } = await setUp(mode, [{ text: 'Looking.', calls }, { text: 'Yes.' }]);
    const reply = await step();
    expect(reply.finish).toBe('tool_calls');
    expect(callsOf(reply)).toMatchObject([
      { id: 'call_0_0', name: 'weather', arguments: '{"city":"Oslo"}' },
      { id: 'call_0_1', name: 'weather', arguments: '{"city":"Rome"}' },
    ]);
    expect(replyText(await step({ messages: after(reply) }))).toBe('Yes.');
    expect(requests[1].results).toEqual(['{"rain":true}', '{"rain":true}']);
  });

  test.each(['{"city": "Os', '', '[1]'])('goes on after the arguments %j', async (written) => {
    // The other protocols carry arguments as an object, so such text can only come from a stored conversation.
    const carriesText = speaksChat || target === 'responses' || (target === 'anthropic' && streams && written !== '');
    const { step, requests } = await setUp(mode, [{ calls: [{ ...oslo, arguments: carriesText ? written : '' }] }]);
    const reply = await step();
    expect(callsOf(reply)[0].arguments).toBe(carriesText ? written : '{}');
    callsOf(reply)[0].arguments = written;
    await step({ messages: after(reply) });
    expect(requests[1].text).toMatch(/"arguments":"{}"|"(input|args)":{}/);
  });

  test('makes missing and repeated ids usable', async () => {
    const calls = [null, '', 'same', 'same'].map((id) => ({ ...oslo, id }));
    const { step } = await setUp(mode, [{ calls }]);
    const first = await step();
    const ids = [...callsOf(first), ...callsOf(await step({ messages: after(first) }))].map(({ id }) => id);
    expect(new Set(ids).size).toBe(8);
    for (const id of ids) expect(id).toMatch(/^[\w-]{4,40}$/);
  });

  test('sends opaque fields back intact', async () => {
    const signature = 'EqQB+/1234567890123456789==';
    const { step, requests } = await setUp(mode, [{ calls: [oslo, oslo], signature }]);
    const reply = await step();
    expect(JSON.stringify(reply)).not.toMatch(/null|{}/);
    await step({ messages: after(reply) });
    const { messages, contents, input, store, include } = requests[1].body as never as Record<string, never>;
    if (target === 'anthropic') {
      expect(messages[1].content.slice(0, 2)).toEqual([
        { type: 'thinking', thinking: 'Let me think.', signature },
        { type: 'redacted_thinking', data: `redacted-${signature}` },
      ]);
    } else if (target === 'google') {
      expect(contents[1].parts.map((part) => part.thoughtSignature)).toEqual([signature, undefined]);
    } else if (target === 'responses') {
      expect(input[1]).toMatchObject({ type: 'reasoning', encrypted_content: signature });
      expect({ store, include }).toEqual({ store: false, include: ['reasoning.encrypted_content'] });
    } else {
      expect(messages[1].tool_calls[0].extra_content).toEqual({ google: { thought_signature: signature } });
    }
  });

  test('marks a failed result where the protocol can', async () => {
    const { step, requests } = await setUp(mode, [{ calls: [oslo] }]);
    await step({ messages: after(await step(), { value: { error: 'No such city' }, failed: true }) });
    expect(requests[1].results).toEqual(['{"error":"No such city"}']);
    if (target === 'anthropic') expect(requests[1].text).toContain('"is_error":true');
    if (target === 'google') expect(requests[1].text).toContain('"response":{"name":"weather","error":');
  });

  test('keeps large integers exact in both directions', async () => {
    const written = '{"id":9007199254740993,"args":{"input":[-12345678901234567890123]},"text":"9007199254740993"}';
    const { step, requests } = await setUp(mode, [{ calls: [{ ...oslo, arguments: written }] }]);
    const reply = await step();
    expect(callsOf(reply)[0].arguments).toBe(written);
    await step({ messages: after(reply, { value: { order: new ExactInteger(9007199254740995n) } }) });
    expect(requests[1].text.replaceAll('\\"', '"')).toContain(written);
    expect(requests[1].results).toEqual(['{"order":9007199254740995}']);
  });

  test('passes on any arguments unchanged', async () => {
    const replies = [{}];
    const { step } = await setUp(mode, replies);
    const integer = fc.bigInt().map(ExactInteger.from);
    const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', 'args', 'input'));
    const entries = fc.array(fc.tuple(key, fc.oneof(integer, fc.string({ unit: 'grapheme' }))));
    const property = fc.asyncProperty(entries, async (pairs) => {
      const written = JSON.stringify(Object.fromEntries(pairs));
      replies[0] = { calls: [{ ...oslo, arguments: written }] };
      expect(callsOf(await step())[0].arguments).toBe(written);
    });
    await fc.assert(property, { seed: 7, numRuns: 10 });
  });

  test.each(['length', 'content_filter'] as const)('finishes with %s and no usage', async (finish) => {
    const { step } = await setUp(mode, [{ text: 'It is', finish, usage: null }]);
    const reply = await step();
    expect([reply.finish, reply.usage]).toStrictEqual([finish, {}]);
  });
});

test.each([false, true])('a signature on Gemini’s text goes back, streams: %s', async (streams) => {
  const { step, requests } = await setUp({ target: 'google', streams }, [{ text: 'Yes, it is.', signature: 'sig' }]);
  await step({ messages: after(await step()) });
  expect(requests[1].body.contents[1].parts).toEqual([{ text: 'Yes, it is.', thoughtSignature: 'sig' }]);
});

test('reads arguments that a compatible server sends as an object, or not at all', async () => {
  const calls = '[{"function":{"name":"a","arguments":{"id":9007199254740993}}},{"function":{"name":"b"}}]';
  const body = `{"choices":[{"message":{"tool_calls":${calls}},"finish_reason":"stop"}]}`;
  const reply = await (await setUp({ target: 'openai-compatible' }, [{ body }])).step();
  expect(reply).toMatchObject({
    finish: 'tool_calls',
    parts: [{ arguments: '{"id":9007199254740993}' }, { arguments: '' }],
  });
});
