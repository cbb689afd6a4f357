import { expect, test } from 'vitest';
import { answerText } from './answer-text.ts';

test.each([
  ['Hello', 'Hello'],
  [42, '42'],
  [{ answer: 'Hello', sources: ['a'] }, 'Hello'],
  [{ text: 'Hello', data: null, calls: [{ result: 'private' }] }, 'Hello'],
  [{ message: 'Second', answer: '' }, ''],
  [{ greeting: 'Hello' }, 'Hello'],
  [{ answer: { order: 1 } }, undefined],
  [{ queue: 'billing', note: 'private' }, undefined],
  [['Hello'], undefined],
  [null, undefined],
])('the answer in %j is %j', (output, text) => {
  expect(answerText(output)).toBe(text);
});
