import { type FlowEdge, type FlowFile, type FlowNode, limits } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, withPositions } from './layout.ts';
import { cardMetrics } from './nesting.ts';

const node = (id: string, kind: string, config = {}): FlowNode => ({ id, kind, config });

test('a chain runs straight, with tools centred below their agent', () => {
  const at = Object.fromEntries(
    layOut({
      nodes: [
        node('start', 'start'),
        node('agent', 'agent'),
        node('end', 'respond'),
        node('a', 'tool'),
        node('b', 'tool'),
      ],
      edges: [
        { from: 'start', to: 'agent' },
        { from: 'agent', to: 'end' },
        { from: 'agent', port: 'tools', to: 'a' },
        { from: 'agent', port: 'tools', to: 'b' },
      ],
    }),
  );
  expect([at.start.y, at.end.y]).toEqual([at.agent.y, at.agent.y]);
  expect(at.a.y).toBeGreaterThan(at.agent.y);
  expect((at.a.x + at.b.x) / 2).toBe(at.agent.x);
});

test('what follows a branch lies in the order of its cases', () => {
  const ports = ['a', 'b', 'else'];
  const at = layOut({
    nodes: [node('fork', 'branch', { cases: [{ port: 'a' }, { port: 'b' }] }), ...ports.map((id) => node(id, 'set'))],
    edges: ['b', 'else', 'a'].map((port) => ({ from: 'fork', port, to: port })),
  });
  expect(ports.toSorted((a, b) => at.get(a).y - at.get(b).y)).toEqual(ports);
});

test('any graph, valid or not, gets a place for every node and no overlap', async () => {
  const kinds = fc.array(fc.constantFrom('agent', 'tool', 'set', 'branch', 'unknown'), { minLength: 1, maxLength: 12 });
  const id = fc.nat(12).map(String);
  const edges = fc.array<FlowEdge>(fc.record({ from: id, to: id, port: fc.constantFrom('out', 'tools') }), {
    maxLength: 20,
  });
  await fc.assert(
    fc.property(kinds, edges, (kinds, edges) => {
      const flow: FlowFile = {
        format: 1,
        name: 'Any',
        nodes: kinds.map((kind, index) => node(String(index), kind)),
        edges,
      };
      const { nodes } = withPositions(flow);
      for (const [index, a] of nodes.entries()) {
        for (const b of nodes.slice(index + 1)) {
          const [upper, lower] = [a, b].sort((one, other) => one.position.y - other.position.y);
          const isBeside = Math.abs(a.position.x - b.position.x) >= cardMetrics.width;
          expect(isBeside || upper.position.y + cardMetrics.heightOf(upper) <= lower.position.y).toBe(true);
        }
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('the longest flow allowed is laid out in order', () => {
  const ids = Array.from({ length: limits.nodes }, (_, index) => `n${index}`);
  const at = layOut({
    nodes: ids.map((id) => node(id, 'set')).reverse(),
    edges: ids.slice(1).flatMap((to, index) => [
      { from: ids[index], to },
      { from: 'n0', port: 'error', to },
    ]),
  });
  expect(ids.map((id) => at.get(id).x)).toEqual(
    ids.map((_, index) => index * (cardMetrics.width + cardMetrics.betweenSteps)),
  );
});
