import { expect, test } from 'vitest';
import { fillPassResults } from './pass-results.ts';

const loopOf = (result, ids, edges = []) => ({
  format: 1,
  name: 'Loop',
  nodes: [
    { id: 'loop', kind: 'each', config: { items: [1], ...(result !== undefined && { result }) } },
    ...ids.map((id) => ({ id, kind: 'set', parent: 'loop', config: { value: 1 } })),
  ],
  edges,
});
const resultAfter = (before, after) => fillPassResults(before, after).flow.nodes[0].config.result;

test('a container takes its first step as its result, and lets go of one that leaves', () => {
  expect(resultAfter(loopOf(undefined, []), loopOf(undefined, ['a']))).toBe('{{ a }}');
  expect(resultAfter(loopOf('{{ a }}', ['a', 'b']), loopOf('{{ a }}', ['b']))).toBe('{{ b }}');
  expect(resultAfter(loopOf('{{ a }}', ['a']), loopOf('{{ a }}', []))).toBeUndefined();
});

test('a result is never replaced: a later step is only offered', () => {
  const longer = loopOf('{{ a }}', ['a', 'b'], [{ from: 'a', to: 'b' }]);
  expect(fillPassResults(loopOf('{{ a }}', ['a', 'b']), longer)).toEqual({
    flow: longer,
    endings: [{ container: 'loop', step: 'b' }],
  });
  expect(resultAfter(loopOf('{{ a.id }}', ['a']), loopOf('{{ a.id }}', ['b']))).toBe('{{ a.id }}');
});

test('a step that may be skipped is not taken', () => {
  const forked = loopOf(undefined, ['a', 'b'], [{ from: 'a', port: 'error', to: 'b' }]);
  expect(resultAfter(loopOf(undefined, []), forked)).toBeUndefined();
});
