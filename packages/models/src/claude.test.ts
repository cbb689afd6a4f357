import { hash } from 'node:crypto';
import { createEgress } from '@bridle/egress';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createProvider } from './provider.ts';
import { startFakeProvider } from './testing/fake-provider.ts';
import { after, completion, plainRequest, question, raw, setUp, weather } from './testing/harness.ts';

const thinkingIn = ({ body }) =>
  body.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'thinking');

/** As Anthropic documents it: a signature covers the system prompt, the tools and all earlier messages. */
function signatureAfter({ system, tools, messages }, count) {
  const prefix = JSON.stringify([system, tools, messages.slice(0, count)], (key, value) =>
    key === 'cache_control' ? undefined : value,
  );
  return hash('sha256', prefix);
}

test('no change to a conversation makes Claude refuse its thinking, and with none it gets all of it back', async () => {
  let refusals = 0;
  const claude = await startFakeProvider('anthropic', ({ body }) => {
    const isBroken = body.messages.some(({ content }, index) =>
      content.some(({ signature }) => signature && signature !== signatureAfter(body, index)),
    );
    if (isBroken) return { status: 400, error: `Invalid \`signature\` in \`thinking\` block ${++refusals}` };
    const hasResult = body.messages.at(-1).content[0].type === 'tool_result';
    const signature = signatureAfter(body, body.messages.length);
    return hasResult ? { signature, text: 'Yes.' } : { signature, calls: [{ name: 'weather' }] };
  });
  const egress = createEgress();
  onTestFinished(() => claude.close().then(() => egress.close()));
  const settings = { name: 'acme', kind: 'anthropic', baseUrl: claude.baseUrl, mayBePrivate: true } as const;
  const model = createProvider(settings, egress).model('claude-fable-5-1');

  const change = fc.constantFrom('none', 'none', 'time', 'window', 'tools', 'result', 'last step', 'watched');
  const property = fc.asyncProperty(fc.array(change, { minLength: 2, maxLength: 7 }), async (changes) => {
    const request = { ...plainRequest(), instructions: 'It is noon.', messages: [question] };
    for (const [index, kind] of changes.entries()) {
      const nextTurn = request.messages.findIndex(({ role }, at) => at > 0 && role === 'user');
      if (kind === 'time') request.instructions = `It is ${index} past noon.`;
      if (kind === 'window' && nextTurn > 0) request.messages = request.messages.slice(nextTurn);
      if (kind === 'tools') request.tools = [...request.tools, { ...weather, name: `other_${index}` }];
      if (kind === 'result' && request.messages[2]) request.messages[2].results[0].value = `Changed ${index}`;
      const reply = await model({
        ...request,
        mayCallTools: kind !== 'last step',
        onText: kind === 'watched' ? () => {} : undefined,
      });
      request.messages.push(...after(reply).slice(1));
    }
    expect(refusals).toBe(0);
    if (changes.slice(1).every((kind) => ['none', 'last step', 'watched'].includes(kind)))
      expect(thinkingIn(claude.requests.at(-1))).toHaveLength(changes.length - 1);
  });
  await fc.assert(property, { seed: 14, numRuns: 25, examples: [[['none', 'last step', 'watched', 'none']]] });
});

test('a block with no digest goes back only in its own turn, and none does after a refusal', async () => {
  const refusal = { status: 400, error: 'messages.1.content.0: Invalid `signature` in `thinking` block.' };
  const thinks = { calls: [{ name: 'weather' }], signature: 'sig' };
  const { step, requests } = await setUp({ target: 'anthropic' }, [thinks, { text: 'A' }, refusal, { text: 'B' }]);
  const messages = after(await step());
  for (const part of messages[1].reply.parts) delete part.prefix;
  await step({ messages: [...messages, question] });
  await step({ messages });
  await step({ messages });
  expect(requests.slice(1).map((request) => thinkingIn(request).length)).toEqual([0, 1, 0, 1]);
});

test('Claude’s thinking is bound through OpenRouter too', async () => {
  const reasoning_details = [{ type: 'reasoning.text', text: 'Hm', signature: 'sig', format: 'anthropic-claude-v1' }];
  const reply = completion(false, { content: 'Yes.', reasoning: 'Hm', reasoning_details }, []);
  const { step, requests } = await setUp({ target: 'openai-compatible' }, [reply]);
  const messages = after(await step({ instructions: 'It is noon.' }));
  await step({ instructions: 'It is noon.', messages });
  await step({ instructions: 'It is one.', messages });
  expect(requests[1].body.messages[2]).toMatchObject({ reasoning_details });
  expect(requests[2].body.messages[2]).toEqual({ role: 'assistant', content: 'Yes.' });
});

test('the tools, the instructions and the conversation are cached, and a lone question is not', async () => {
  const { step, requests } = await setUp({ target: 'anthropic' }, [{ calls: [{ name: 'weather' }] }]);
  await step({ instructions: 'Be brief.', messages: after(await step({ instructions: 'Be brief.', tools: [] })) });
  const marked = ({ body: { tools, system, messages } }) =>
    [tools?.at(-1), system.at(-1), messages.at(-1).content.at(-1)].map((block) => block?.cache_control?.type);
  expect(requests.map(marked)).toEqual([
    [undefined, 'ephemeral', undefined],
    ['ephemeral', 'ephemeral', 'ephemeral'],
  ]);
  expect(requests[1].text.match(/cache_control/g)).toHaveLength(3);
});

test('cached tokens count as input', async () => {
  const usage = { input_tokens: 3, cache_creation_input_tokens: 40, cache_read_input_tokens: 500, output_tokens: 1 };
  const events = [
    { type: 'message_start', message: { content: [], usage } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { input_tokens: null, output_tokens: 7 } },
    { type: 'message_stop' },
  ];
  expect((await (await setUp({ target: 'anthropic' }, [raw(events)])).step()).usage).toEqual({ input: 543, output: 7 });
});

test('behind a gateway, Claude’s instructions and conversation are marked for the cache, and no other model’s', async () => {
  const { step, requests } = await setUp({ target: 'openai-compatible' }, [{ calls: [{ name: 'weather' }] }]);
  const request = { instructions: 'Be brief.', messages: after(await step()) };
  await step(request, 'anthropic/claude-sonnet-4.6');
  await step({ instructions: 'Be brief.', tools: [] }, 'anthropic/claude-sonnet-4.6');
  await step(request, 'z-ai/glm-4.6');
  const marked = ({ body }) =>
    body.messages.filter(({ content }) => content?.[0].cache_control).map(({ role }) => role);
  expect(requests.slice(1).map(marked)).toEqual([['system', 'tool'], ['system'], []]);
  expect(requests[1].body.messages[0].content).toEqual([
    { type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral' } },
  ]);
});
