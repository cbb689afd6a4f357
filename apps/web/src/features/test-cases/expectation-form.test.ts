import { type Expectation, parseJson } from '@bridle/flow';
import { expect, test } from 'vitest';
import { expectationOf, formOf } from './expectation-form.ts';

test.each([
  '{"status":"failed"}',
  '{"status":"failed","error":"http_error"}',
  '{"status":"succeeded","responds":201}',
  '{"status":"succeeded","output":null,"calls":[]}',
  '{"status":"succeeded","output":"7","calls":[{"node":"order","arguments":{"id":12345678901234567890}}]}',
])('%s is unchanged by a visit to the form', (text) => {
  expect(JSON.stringify(expectationOf(formOf(parseJson<Expectation>(text))))).toBe(text);
});

test.each([
  [{ output: '{"a":' }, 'The expected output is not valid JSON'],
  [{ calls: [{ node: ' ', arguments: '{}' }] }, 'Call 1 needs the id'],
  [{ calls: [{ node: 'order', arguments: '[]' }] }, 'call 1 (order) sends must be a JSON object'],
])('a bad field is named (%#)', (change, cause) => {
  const form = { ...formOf({ status: 'succeeded', output: 1, calls: [] }), ...change };
  expect(() => expectationOf(form)).toThrow(cause);
  expect(expectationOf({ ...form, checksOutput: false, checksCalls: false })).toEqual({ status: 'succeeded' });
});
