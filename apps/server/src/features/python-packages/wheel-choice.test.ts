import { expect, test } from 'vitest';
import { offersOf } from './wheel-choice.ts';

// The answers are those of Python's `packaging` 26.
test.each([
  ['', '1 2a1', '1'],
  ['!=1a1', '1 2a1', '1'],
  ['>=1rc1', '1 2a1', '2a1'],
  ['>1a1', '1a1 1', '1'],
  ['>1', '1 1.post1', undefined],
  ['>2', '2 1!2', '1!2'],
  ['<2', '2a1', undefined],
  ['<1.post1', '0.9 1', '1'],
  ['~=1.0.0a1', '1 1.1', '1'],
])('"%s" among %s is %s', (specifier, versions, best) => {
  const files = versions
    .split(' ')
    .map((version) => ({ filename: `a-${version}-py3-none-any.whl`, requiresPython: '' }));
  expect(offersOf('a', files, specifier)[0]?.version).toBe(best);
});
