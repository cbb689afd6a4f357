import { expect, test } from 'vitest';
import { staleNames } from './stale-names.ts';

const object = (properties) => ({ type: 'object', properties });
const text = { type: 'string' };
const flowOf = (nodes, edges = []) => ({ format: 1, name: 'Flow', nodes, edges });

function callee({ note = 'note', sku = 'sku', mood = 'mood', port = 'yes', tool = 'read', key = 'said' } = {}) {
  const input = object({ [note]: text, lines: { type: 'array', items: object({ [sku]: text }) } });
  const value = { [key]: `{{ input.${note} }}`, all: '{{ input }}', agent: '{{ agent }}', way: '{{ fork.port }}' };
  return flowOf(
    [
      { id: 'start', kind: 'start', config: { input } },
      { id: 'agent', kind: 'agent', config: { output: object({ [mood]: text }) } },
      { id: tool, kind: 'tool', config: { tool: 'json_parse' } },
      { id: 'fork', kind: 'branch', config: { cases: [{ port, when: 'true' }] } },
      { id: 'end', kind: 'respond', config: { value } },
    ],
    [{ from: 'agent', port: 'tools', to: tool }],
  );
}

const caller = (input, value, flow = 'callee') =>
  flowOf([
    { id: 'start', kind: 'start', config: {} },
    { id: 'sub', kind: 'flow', config: { flow, input } },
    { id: 'kept', kind: 'set', config: { value: '{{ sub }}' } },
    { id: 'end', kind: 'respond', config: { value } },
  ]);
const files = (file) => new Map(Object.entries({ callee: file, middle: caller({}, { got: '{{ kept }}' }) }));

test.each([
  [{ note: 'memo' }, { note: 'a' }, '', ['passes "note" at "sub"']],
  [{ note: 'memo' }, { note: 'a', memo: 'a' }, '{{ sub.said }}', []],
  [{ note: 'memo' }, '{{ input }}', '', ['may pass "note" at "sub"']],
  [{ note: 'memo' }, {}, '{{ kept.all.note }}', ['reads "note" from "sub"']],
  [{ sku: 'code' }, { lines: [{ sku: 'a' }] }, '', ['passes "sku" at "sub"']],
  [{ sku: 'code' }, { note: 'a' }, '{{ sub.all.lines | map: "sku" }}', ['reads "sku" from "sub"']],
  [{ mood: 'tone' }, {}, '{{ sub.agent.data.mood }}', ['reads "mood" from "sub"']],
  [{ port: 'sure' }, {}, '{{ sub.way == "yes" }}', ['reads "yes" from "sub"']],
  [{ tool: 'parse' }, {}, '{{ sub.agent.calls | where: "tool", "read" }}', ['reads "read" from "sub"']],
  [{ key: 'text' }, {}, '{{ sub.said }}', ['reads "said" from "sub"']],
  [{ key: 'text', port: 'sure', mood: 'tone' }, '{{ input }}', '{{ sub.agent.text }} {{ sub }}', []],
])('after %j, a caller that passes %j and reads %j has %j', (renames, input, value, uses) => {
  expect(staleNames(caller(input, value), files(callee()), files(callee(renames)))).toEqual(uses);
});

test('a name is followed through a flow that hands the answer on', () => {
  const outer = caller({}, '{{ sub.got.said }}', 'middle');
  expect(staleNames(outer, files(callee()), files(callee({ key: 'text' })))).toEqual(['reads "said" from "sub"']);
});
