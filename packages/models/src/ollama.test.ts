import { createEgress } from '@bridle/egress';
import { startServer } from '@bridle/egress/testing';
import { replyText } from '@bridle/flow';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createProvider } from './provider.ts';
import { after, plainRequest } from './testing/harness.ts';

const wordsOf = (count) => [{ role: 'user', text: 'abc '.repeat(count).trim() }];

/**
 * Behaves as Ollama 0.24 does, with a token for each word and a window of 4,096. It answers with the number of tokens
 * that it read, or calls a tool whenever it has one.
 */
async function startOllama({ streams, isProxied = false, replyTokens = 5, says = undefined }) {
  const server = await startServer(({ url, body: text }, response) => {
    const send = (status, type, body) => response.writeHead(status, { 'content-type': type }).end(body);
    const json = (status, body) => send(status, 'application/json', JSON.stringify(body));
    if (isProxied && url.startsWith('/api')) return json(404, {});
    if (url === '/api/version') return json(200, { version: '0.24.0' });
    const { messages, tools, stream, truncate, options } = JSON.parse(text);
    const window = options?.num_ctx ?? 4096;
    const given = messages.flatMap(({ content }) => content?.split(' ') ?? []).length;
    const read = Math.min(given, window);
    if (url === '/v1/chat/completions') {
      const message = {
        content: `Read ${read}`,
        tool_calls: tools && [{ function: { name: 'weather', arguments: '{}' } }],
      };
      const choices = [{ message, delta: message, finish_reason: 'stop' }];
      const body = { system_fingerprint: 'fp_ollama', choices, usage: { prompt_tokens: read, completion_tokens: 5 } };
      return stream ? send(200, 'text/event-stream', `data: ${JSON.stringify(body)}\n\n`) : json(200, body);
    }
    if (given > window && truncate === false)
      return json(400, { error: 'the prompt is longer than the context length currently available to the model' });
    const eval_count = Math.min(replyTokens, window - read);
    const isFull = eval_count < replyTokens;
    const tool_calls = tools && [{ function: { name: 'weather', arguments: { city: 'Oslo' } } }];
    const message = { thinking: 'Let me see', content: isFull ? '' : (says ?? `Read ${read}`), tool_calls };
    const end = { done: true, done_reason: isFull ? 'length' : 'stop', prompt_eval_count: read, eval_count };
    if (!stream) return json(200, { message, ...end });
    send(
      200,
      'application/x-ndjson',
      [{ message, done: false }, end].map((line) => `${JSON.stringify(line)}\n`).join(''),
    );
  });
  const egress = createEgress();
  onTestFinished(() => server.close().then(() => egress.close()));
  const settings = {
    name: 'local',
    kind: 'openai-compatible',
    baseUrl: `${server.url}/v1`,
    mayBePrivate: true,
  } as const;
  const model = createProvider(settings, egress).model('qwen3:8b');
  const streamed = [];
  const onText = streams ? (text) => streamed.push(text) : undefined;
  return {
    requests: server.requests,
    streamed,
    step: (request) => model({ ...plainRequest(), tools: [], onText, ...request }),
  };
}

describe.each([false, true])('streams: %s', (streams) => {
  test('a long prompt is read whole, in a window that is then kept', async () => {
    const { step, requests, streamed } = await startOllama({ streams });
    const onLostTry = vi.fn();
    const reply = await step({ messages: wordsOf(9000), onLostTry });
    expect(reply).toMatchObject({ finish: 'stop', usage: { input: 9000, output: 5 } });
    expect([replyText(reply), streamed.join('')]).toEqual(['Read 9000', streams ? 'Read 9000' : '']);
    expect(onLostTry).toHaveBeenCalledOnce();
    await step({ messages: wordsOf(3) });
    expect(JSON.parse(requests.at(-1).body)).toMatchObject({
      truncate: false,
      shift: false,
      options: { num_ctx: 16_384 },
    });
  });

  test('a reply that fills the window is asked for again in a larger one', async () => {
    const { step } = await startOllama({ streams, replyTokens: 2000 });
    expect(await step({ messages: wordsOf(3000) })).toMatchObject({ finish: 'stop', usage: { output: 2000 } });
  });

  test.each([false, true])('a prompt that cannot be read whole fails, behind a proxy: %s', async (isProxied) => {
    const { step } = await startOllama({ streams, isProxied });
    const error = { code: 'model_context_exceeded', message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH') };
    await expect(step({ messages: wordsOf(40_000) })).rejects.toMatchObject(error);
    expect(replyText(await step({ messages: wordsOf(4000) }))).toBe('Read 4000');
  });

  test.each([3, 2000])('the last step calls no tool, after %i words', async (count) => {
    const { step } = await startOllama({ streams });
    const { tools } = plainRequest();
    expect((await step({ messages: wordsOf(count), tools, mayCallTools: false })).finish).toBe('stop');
    expect((await step({ messages: wordsOf(count), tools })).finish).toBe('tool_calls');
  });

  test('a call that the model writes as text in the last step is no answer', async () => {
    const { step, streamed } = await startOllama({
      streams,
      says: '<tool_call>{"name": "weather", "arguments": {}}</tool_call>',
    });
    const reply = await step({ messages: wordsOf(2000), tools: plainRequest().tools, mayCallTools: false });
    expect(reply.parts.at(-1)).toMatchObject({
      type: 'call',
      name: 'weather',
      arguments: '{}',
      fault: expect.any(String),
    });
    expect([replyText(reply), streamed]).toEqual(['', []]);
  });

  test('calls, results and options go in Ollama’s own form', async () => {
    const { step, requests } = await startOllama({ streams });
    const { tools } = plainRequest();
    const options = { maxTokens: 50, topP: 0.5, reasoning: 'none' };
    await step({ messages: after(await step({ messages: wordsOf(2000), tools })), tools, options, outputLimit: 40 });
    expect(JSON.parse(requests.at(-1).body)).toMatchObject({
      think: false,
      options: { num_predict: 40, top_p: 0.5 },
      messages: [
        { role: 'user' },
        { thinking: 'Let me see', tool_calls: [{ function: { name: 'weather', arguments: { city: 'Oslo' } } }] },
        { role: 'tool', tool_name: 'weather', content: '{"rain":true}' },
      ],
    });
  });
});
