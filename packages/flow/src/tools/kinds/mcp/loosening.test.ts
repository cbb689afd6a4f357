import { expect, test } from 'vitest';
import { loosening } from './loosening.ts';

test.each([
  [undefined, { destructiveHint: true }, 'may destroy data'],
  [{ readOnlyHint: true }, { readOnlyHint: true, destructiveHint: true }, 'may destroy data'],
  [{ readOnlyHint: true }, undefined, 'only reads'],
  [{ readOnlyHint: true }, { readOnlyHint: 'true' }, 'only reads'],
  [{ destructiveHint: false }, {}, 'destroys nothing'],
  [{ idempotentHint: true }, { idempotentHint: false }, 'safe to repeat'],
  [{ openWorldHint: false }, {}, 'its own system'],
])('%j to %j is looser', (before, after, words) => {
  expect(loosening(before, after)).toContain(words);
});

test.each([
  [{ destructiveHint: true }, { destructiveHint: true, title: 'Close' }],
  [{ destructiveHint: true }, { readOnlyHint: true }],
  [{ readOnlyHint: true, idempotentHint: true, destructiveHint: false }, { readOnlyHint: true }],
  [undefined, { readOnlyHint: false, openWorldHint: true }],
])('%j to %j is not', (before, after) => {
  expect(loosening(before, after)).toBeUndefined();
});
