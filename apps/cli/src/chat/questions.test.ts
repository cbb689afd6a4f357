import { expect, test } from 'vitest';
import { askAbout } from './questions.ts';

test.each([
  { kind: 'approval', message: null },
  { kind: 'approval', message: 'Refund it?' },
  { kind: 'unknown_outcome', message: null },
])('a question’s detail is shown before it is asked: %o', async (question) => {
  const lines = [];
  const approval = { ...question, node: 'pay', tool: 'pay', arguments: {}, detail: 'It was restored from a backup.' };
  const ask = async (prompt) => String(lines.push(prompt));
  await askAbout(approval, { line: (text) => lines.push(text) }, { ask }, new AbortController().signal);
  expect(lines.at(-2)).toBe(approval.detail);
});
