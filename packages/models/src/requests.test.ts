import { ExactInteger, replyText } from '@bridle/flow';
import { describe, expect, test } from 'vitest';
import { after, question, setUp, targetsAndModes } from './testing/harness.ts';

const properties = { rain: { type: 'boolean' }, note: { type: 'string' } };
const loose = { type: 'object', properties, required: ['rain'] };
const closed = { type: 'object', properties, required: ['rain', 'note'], additionalProperties: false };

/** How a request asks the provider to hold the answer to a schema. */
function constraint({ body }) {
  const format = body.response_format?.json_schema ?? body.text?.format ?? body.output_config?.format;
  if (!format && !body.generationConfig?.responseMimeType) return 'none';
  return format?.strict === false ? 'lenient' : 'strict';
}

describe.each(targetsAndModes)('$target, streams: $streams', (mode) => {
  const { target } = mode;

  test('states the output schema, and enforces it only where tools still work', async () => {
    const { step, requests } = await setUp(mode, [{ text: '{"rain":true}' }]);
    expect(replyText(await step({ output: loose }))).toBe('{"rain":true}');
    await step({ output: closed });
    await step({ output: loose, tools: [] });
    await step({ output: { type: 'array' } });
    const expected = {
      responses: ['lenient', 'strict', 'lenient', 'none'],
      anthropic: ['none', 'strict', 'none', 'none'],
      google: ['none', 'none', 'strict', 'none'],
    }[target] ?? ['none', 'none', 'lenient', 'none'];
    expect(requests.map(constraint)).toEqual(expected);
    expect(requests.map(({ tools }) => tools)).toEqual([['weather'], ['weather'], [], ['weather']]);
    expect(requests[0].text).toContain(JSON.stringify(JSON.stringify(loose)).slice(1, -1));
  });

  test('stops enforcing a schema that the provider rejects', async () => {
    const { step, requests } = await setUp(mode, [{ status: 400, error: 'Unknown format' }, { text: '{}' }]);
    await step({ output: closed, tools: [] });
    await step({ output: closed, tools: [] });
    expect(requests.map(constraint)).toEqual(['strict', 'none', 'none']);
  });

  test('spells out tool schemas that are empty or untyped', async () => {
    const { step, requests } = await setUp(mode, [{ text: 'Yes.' }]);
    const open = { $schema: 'draft', type: 'object', properties: { a: true, b: {}, c: { type: 'array' } } };
    await step({ tools: [{}, open].map((parameters, index) => ({ name: `t${index}`, description: '', parameters })) });
    const tools = requests[0].body.tools.flatMap((tool) => tool.functionDeclarations ?? tool.function ?? tool);
    expect(tools.map((tool) => tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema)).toEqual([
      { type: 'object', properties: {} },
      { type: 'object', properties: { a: {}, b: {}, c: { type: 'array', items: {} } } },
    ]);
    // The Responses API is strict unless told otherwise.
    expect(tools[0].strict).toBe(target === 'responses' ? false : undefined);
  });

  test('keeps large integers in schemas exact', async () => {
    const { step, requests } = await setUp(mode, [{ text: '{}' }]);
    const id = { type: 'integer', enum: [new ExactInteger(9007199254740993n)] };
    const schema = { type: 'object', properties: { id }, required: ['id'], additionalProperties: false };
    await step({ tools: [{ name: 'order', description: '', parameters: schema }] });
    await step({ tools: [], output: schema });
    for (const { text } of requests) expect(text).toContain('"enum":[9007199254740993]');
  });

  test('forbids calls on the last step, with the tools still declared', async () => {
    const { step, requests } = await setUp(mode, [{ calls: [{ name: 'weather' }] }]);
    await step({ messages: after(await step()), mayCallTools: false });
    const forbids = /"tool_choice":("none"|{"type":"none"})|"mode":"NONE"/;
    expect(requests.map(({ text }) => forbids.test(text))).toEqual([false, true]);
    expect(requests[1].tools).toEqual(['weather']);
  });

  test('leaves an empty reply out of the conversation', async () => {
    const { step, requests } = await setUp(mode, [{ text: ' ' }]);
    await step({ messages: [question, { role: 'assistant', reply: await step() }, question] });
    expect(requests[1].text).not.toMatch(/"role":"(assistant|model)"/);
  });

  test('sends sampling options and reasoning', async () => {
    const { step, requests } = await setUp(mode, [{ text: 'Yes.' }]);
    const options = { temperature: 0, maxTokens: 99, seed: 7, stop: ['END'] };
    await step({ options }, target === 'responses' ? 'gpt-4.1' : undefined);
    await step({ options: { topP: 0.5 } }, target === 'responses' ? 'gpt-4.1' : undefined);
    await step({ options: { reasoning: 'high' } });
    const expected = {
      responses: [{ temperature: 0, max_output_tokens: 99 }, { top_p: 0.5 }, { reasoning: { effort: 'high' } }],
      anthropic: [
        { temperature: 0, max_tokens: 99, stop_sequences: ['END'] },
        { top_p: 0.5 },
        { thinking: { type: 'enabled' } },
      ],
      google: [
        { temperature: 0, maxOutputTokens: 99, seed: 7, stopSequences: ['END'] },
        { topP: 0.5 },
        { thinkingConfig: { thinkingBudget: expect.any(Number) } },
      ],
    }[target] ?? [
      { temperature: 0, max_tokens: 99, seed: 7, stop: ['END'] },
      { top_p: 0.5 },
      { reasoning_effort: 'high' },
    ];
    expect(requests.map(({ body }) => body.generationConfig ?? body)).toMatchObject(expected);
  });
});

test('OpenAI’s reasoning models get only options that they take, through a proxy too', async () => {
  const { step, requests } = await setUp({ target: 'openai' }, [{ text: 'Yes.' }]);
  await step({ options: { maxTokens: 99, temperature: 0.2 }, tools: [] }, 'gpt-5');
  expect(requests[0].body).toEqual({ model: 'gpt-5', max_completion_tokens: 99, messages: expect.any(Array) });
});
