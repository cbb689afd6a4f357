import { type FlowFile, nodeSpecs } from '@bridle/flow';
import { expect, test } from 'vitest';
import { edgeKey } from '../../canvas/wires.ts';
import { withValueAt } from './config-paths.ts';
import { addEdge, freeNodeId, removeParts } from './edits.ts';
import { renameNode } from './rename-node.ts';

const flow: FlowFile = {
  format: 1,
  name: 'Test',
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    { id: 'agent', kind: 'agent', config: { script: [{ text: 'size', calls: [{ tool: 'size' }] }] } },
    { id: 'size', kind: 'tool', config: {} },
    { id: 'respond', kind: 'respond', config: nodeSpecs.respond.initial },
  ],
  edges: [
    { from: 'start', to: 'agent' },
    { from: 'agent', port: 'tools', to: 'size' },
  ],
};

test('a new id is readable, free and allowed', () => {
  expect(['set', 'agent', 'agent_7', 'input'].map((id) => freeNodeId(flow, id))).toEqual([
    'set',
    'agent_2',
    'agent_2',
    'node',
  ]);
});

test('a node goes with its edges, and an edge goes alone', () => {
  expect(removeParts(flow, new Set(['agent'])).edges).toEqual([]);
  expect(removeParts(flow, new Set([edgeKey(flow.edges[0])]))).toEqual({ ...flow, edges: [flow.edges[1]] });
});

test('a fresh node reads what is wired into it, and one that was set up is left alone', () => {
  const edge = { from: 'agent', to: 'respond' };
  expect(addEdge(flow, edge).nodes[3].config).toEqual({ value: '{{ agent.text }}' });
  expect(addEdge(flow, { from: 'start', to: 'respond' }).nodes).toEqual(flow.nodes);
  const nodes = flow.nodes.with(3, { id: 'respond', kind: 'respond', config: { value: 'Mine' } });
  expect(addEdge({ ...flow, nodes }, edge).nodes).toEqual(nodes);
});

test('where paths join, a fresh node reads whichever was taken', () => {
  const first = addEdge(flow, { from: 'agent', to: 'respond' });
  const joined = addEdge(first, { from: 'size', to: 'respond' });
  expect(joined.nodes[3].config).toEqual({ value: '{{ agent.text | default: size }}' });
  const bypassed = addEdge(first, { from: 'size', port: 'error', to: 'respond' });
  expect(bypassed.nodes[3].config).toEqual({ value: '{{ agent.text | default: nil }}' });
});

test('edges, scripted calls and conditions follow a new id', () => {
  const fork = { id: 'fork', kind: 'branch', config: { cases: [{ port: 'size', when: 'size.a == "size"' }] } };
  const { nodes, edges } = renameNode({ ...flow, nodes: [...flow.nodes, fork] }, 'size', 'big');
  expect(edges[1].to).toBe('big');
  expect(nodes[1].config).toEqual({ script: [{ text: 'size', calls: [{ tool: 'big' }] }] });
  expect(nodes[4].config).toEqual({ cases: [{ port: 'size', when: 'big.a == "size"' }] });
});

test.each([
  ['size {{ size.size | size }} {{-size-}}', 'size {{ big.size | size }} {{-big-}}'],
  [
    '{{ input[size] | default: size }} {{ "size" }} {{ size_2 }}',
    '{{ input[big] | default: big }} {{ "size" }} {{ size_2 }}',
  ],
  ['{% if size %}size{% endif %}', '{% if big %}size{% endif %}'],
  ['{% raw %}{{ size }}{% endraw %}', '{% raw %}{{ size }}{% endraw %}'],
])('renaming rewrites only what is read in %s', (before, after) => {
  const nodes = [{ id: 'set', kind: 'set', config: { value: { size: [before] } } }];
  expect(renameNode({ ...flow, nodes }, 'size', 'big').nodes[0].config).toEqual({ value: { size: [after] } });
});

test('a value is put or removed at a path, with the original untouched', () => {
  const config = { list: [{ a: 1 }, { a: 2 }] };
  expect(withValueAt(config, ['list', 1, 'b'], null)).toEqual({ list: [{ a: 1 }, { a: 2, b: null }] });
  expect(withValueAt(config, ['list', 0], undefined)).toEqual({ list: [{ a: 2 }] });
  expect(JSON.stringify(withValueAt({}, ['__proto__', 'a'], 1))).toBe('{"__proto__":{"a":1}}');
  expect(config).toEqual({ list: [{ a: 1 }, { a: 2 }] });
});
