import { type FlowFile, nodeSpecs } from '@bridle/flow';
import { expect, test } from 'vitest';
import { edgeKey } from '../../canvas/wires.ts';
import { withValueAt } from './config-paths.ts';
import { freeNodeId, removeParts } from './edits.ts';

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

test('a value is put or removed at a path, with the original untouched', () => {
  const config = { list: [{ a: 1 }, { a: 2 }] };
  expect(withValueAt(config, ['list', 1, 'b'], null)).toEqual({ list: [{ a: 1 }, { a: 2, b: null }] });
  expect(withValueAt(config, ['list', 0], undefined)).toEqual({ list: [{ a: 2 }] });
  expect(JSON.stringify(withValueAt({}, ['__proto__', 'a'], 1))).toBe('{"__proto__":{"a":1}}');
  expect(config).toEqual({ list: [{ a: 1 }, { a: 2 }] });
});
