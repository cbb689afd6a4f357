import { expect, test, vi } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';

test('a large integer passes through parsing, writing and joining', async () => {
  const value = await callBuiltIn('json_parse', { text: '\uFEFF[9007199254740993, {"a": null}, "b"]\r\n' });
  expect(await callBuiltIn('json_stringify', { value })).toBe('[9007199254740993,{"a":null},"b"]');
  expect(await callBuiltIn('text_join', { parts: value })).toBe('9007199254740993\n{"a":null}\nb');
  expect(await callBuiltIn('json_stringify', { value: [1], indent: 2 })).toBe('[\n  1\n]');
});

test.each([
  ['{\n  "a": 1,\n}', 'line 3 column 1'],
  ['{\n  "a": oops\n}', 'line 2 column 8'],
  ['[1,\n2,]', 'line 2 column 3'],
  ['{"a": [1,', 'line 1 column 10'],
  ['', 'line 1 column 1'],
])('malformed JSON %j fails at %s', async (text, place) => {
  const send = await prepareBuiltIn('json_parse', { text });
  const error = { code: 'invalid_json', retryable: false, message: expect.stringContaining(place) };
  await expect(async () => send()).rejects.toMatchObject(error);
});

test('joining refuses a result past the limit', async () => {
  const values = { parts: Array(10_000).fill(''), separator: 'x'.repeat(100_000) };
  await expect(callBuiltIn('text_join', values)).rejects.toMatchObject({ code: 'too_large' });
});

test('a delay waits in its second half', async () => {
  const sleep = vi.fn(async () => {});
  const send = await prepareBuiltIn('delay', { seconds: 1.5 }, { sleep });
  expect(sleep).not.toHaveBeenCalled();
  expect(await send()).toEqual({});
  expect(sleep).toHaveBeenCalledWith(1.5);
});
