import { expect, test } from 'vitest';
import { fillPassResults } from './pass-results.ts';

const kinds = { fork: { kind: 'branch', config: { cases: [{ port: 'yes' }] } }, call: { kind: 'tool' } };
const loopOf = (result, ids, edges = []) => ({
  format: 1,
  name: 'Loop',
  nodes: [
    { id: 'loop', kind: 'each', config: { items: [1], ...(result !== undefined && { result }) } },
    ...ids.map((id) => ({ id, kind: 'set', config: { value: 1 }, ...kinds[id], parent: 'loop' })),
  ],
  edges,
});
const resultAfter = (before, after) => fillPassResults(before, after).flow.nodes[0].config.result;

test('a container takes its first step as its result, and lets go of one that leaves', () => {
  expect(resultAfter(loopOf(undefined, []), loopOf(undefined, ['a']))).toBe('{{ a }}');
  expect(resultAfter(loopOf('{{ a }}', ['a', 'b']), loopOf('{{ a }}', ['b']))).toBe('{{ b }}');
  expect(resultAfter(loopOf('{{ a }}', ['a']), loopOf('{{ a }}', []))).toBeUndefined();
});

test('a later step on the one path is only offered', () => {
  const longer = loopOf('{{ a }}', ['a', 'b'], [{ from: 'a', to: 'b' }]);
  expect(fillPassResults(loopOf('{{ a }}', ['a', 'b']), longer)).toEqual({
    flow: longer,
    endings: [{ container: 'loop', step: 'b', sources: ['b'] }],
  });
  expect(resultAfter(loopOf('{{ a.id }}', ['a']), loopOf('{{ a.id }}', ['b']))).toBe('{{ a.id }}');
});

test('where a pass forks, its result is whichever step it ended on', () => {
  const yes = { from: 'fork', port: 'yes', to: 'a' };
  const ids = ['fork', 'a'];
  expect(resultAfter(loopOf(undefined, []), loopOf(undefined, ['fork']))).toBeUndefined();
  for (const result of [undefined, '{{ fork }}'])
    expect(resultAfter(loopOf(result, ids), loopOf(result, ids, [yes]))).toBe('{{ a | default: nil }}');
  const oneWay = (edges) => loopOf('{{ a | default: nil }}', [...ids, 'call'], [yes, ...edges]);
  const otherwise = { from: 'fork', port: 'else', to: 'call' };
  expect(resultAfter(oneWay([]), oneWay([otherwise]))).toBe('{{ a | default: call }}');
});

test('after a step and a Branch, a Set joins the result and a call is offered', () => {
  const grown = (id) => {
    const loop = (edges) => loopOf('{{ a }}', ['a', 'fork', id], [{ from: 'a', to: 'fork' }, ...edges]);
    return fillPassResults(loop([]), loop([{ from: 'fork', port: 'yes', to: id }]));
  };
  expect(grown('b').flow.nodes[0].config.result).toBe('{{ b | default: a }}');
  expect(grown('call').flow.nodes[0].config.result).toBe('{{ a }}');
  expect(grown('call').endings).toEqual([{ container: 'loop', step: 'call', sources: ['call', 'a'] }]);
});

test('of steps that run side by side, none is taken', () => {
  expect(resultAfter(loopOf(undefined, []), loopOf(undefined, ['a', 'b']))).toBeUndefined();
});
