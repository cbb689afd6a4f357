import { ExactInteger } from '@bridle/flow';
import { expect, test } from 'vitest';
import { scriptedModel } from './scripted-model.ts';
import { after, plainRequest } from './testing/harness.ts';

test('streams a turn word by word', async () => {
  const words = [];
  const text = 'It is  raining.\n';
  const reply = await scriptedModel({
    ...plainRequest(),
    nextTurn: () => ({ text }),
    onText: (word) => words.push(word),
  });
  expect(words).toEqual(['It ', 'is  ', 'raining.\n']);
  expect(reply).toStrictEqual({ parts: [{ type: 'text', text }], finish: 'stop', usage: {} });
});

test('gives calls ids that follow from their place in the conversation', async () => {
  const calls = [{ tool: 'a', arguments: { id: new ExactInteger(9007199254740993n) } }, { tool: 'b' }];
  const request = { ...plainRequest(), nextTurn: () => ({ calls }) };
  const first = await scriptedModel(request);
  expect(first.finish).toBe('tool_calls');
  expect(first.parts).toEqual([
    { type: 'call', id: 'call_1_0', name: 'a', arguments: '{"id":9007199254740993}' },
    { type: 'call', id: 'call_1_1', name: 'b', arguments: '{}' },
  ]);
  const second = await scriptedModel({ ...request, messages: after(first) });
  expect(second.parts).toMatchObject([{ id: 'call_3_0' }, { id: 'call_3_1' }]);
});

test.each([undefined, () => undefined])('fails without a turn', async (nextTurn) => {
  const outcome = scriptedModel({ ...plainRequest(), nextTurn });
  await expect(outcome).rejects.toMatchObject({ code: 'script_ended', retryable: false });
});
