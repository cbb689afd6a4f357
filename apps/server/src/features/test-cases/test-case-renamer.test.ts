import { expect, test } from 'vitest';
import { testCaseRenamer } from './test-case-renamer.ts';

function named({ note = 'note', loop = 'loop', get = 'get', port = 'yes', type = 'string' } = {}) {
  const input = { type: 'object', properties: { [note]: { type } } };
  const value = { note: 'fixed', all: '{{ input }}', way: '{{ fork.port }}' };
  const nodes = [
    { id: 'start', kind: 'start', config: { input } },
    { id: loop, kind: 'each', config: {} },
    { id: get, kind: 'tool', parent: loop, config: { tool: 'http_request' } },
    { id: 'sub', kind: 'flow', config: { flow: 'other' } },
    { id: 'fork', kind: 'branch', config: { cases: [{ port, when: 'true' }] } },
    { id: 'end', kind: 'respond', config: { value } },
  ];
  const testCase = {
    input: { [note]: 'yes' },
    expect: {
      output: { note: 'fixed', all: { [note]: 'yes' }, way: port },
      calls: [get, 'sub/get'].map((node) => ({ node, arguments: { note: 1 } })),
    },
    recording: { times: { [loop]: 1, [`${loop}/0/${get}`]: 2, 'sub/get': 3 }, answers: [{ key: `${loop}/0/${get}` }] },
  };
  return { flow: { nodes, edges: [] }, testCase };
}

test('a test case follows renames, and follows them back', () => {
  const [old, next] = [named(), named({ note: 'memo', loop: 'each', get: 'fetch', port: 'sure' })];
  expect(testCaseRenamer(old.flow, next.flow)(old.testCase)).toEqual(next.testCase);
  expect(testCaseRenamer(next.flow, old.flow)(next.testCase)).toEqual(old.testCase);
});

test('a field of another type is another field', () => {
  expect(testCaseRenamer(named().flow, named({ note: 'count', type: 'number' }).flow)).toBeUndefined();
});
