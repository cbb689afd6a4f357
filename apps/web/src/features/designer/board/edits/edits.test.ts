import { builtInCatalog, type FlowFile, type FlowNode, Graph, renameNode, validateFlow } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { tidied, withPositions } from '../../../canvas/layout.ts';
import { boxOf, containerOf, ownBoxOf, sizeOf } from '../../../canvas/nesting.ts';
import { removeParts } from '../../../flow/draft/edits.ts';
import { clipOf, pasteClip, readClip } from './clip.ts';
import { dropNodes } from './drop-nodes.ts';
import { insertNode } from './insert-node.ts';

const agent = { model: 'scripted/turns', prompt: 'Hi', script: [{ text: 'Hi' }] };
const flow: FlowFile = withPositions({
  format: 1,
  name: 'Pages',
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    { id: 'pages', kind: 'repeat', config: { until: 'page.size == 0 or pages.index > 3', result: '{{ page }}' } },
    { id: 'page', kind: 'set', parent: 'pages', config: { value: '{% for i in (1..pages.index) %}{% endfor %}' } },
    { id: 'boss', kind: 'agent', config: agent },
    { id: 'helper', kind: 'agent', config: agent },
    { id: 'end', kind: 'respond', config: { value: 'Done' } },
    { id: 'memo', kind: 'note', config: { text: 'See {{ page }}' } },
  ],
  edges: [
    { from: 'start', to: 'pages' },
    { from: 'pages', to: 'boss' },
    { from: 'boss', port: 'tools', to: 'helper' },
    { from: 'boss', to: 'end' },
  ],
});
const find = (within: FlowFile, id: string): FlowNode => within.nodes.find((node) => node.id === id);
const errorsOf = (checked: FlowFile) =>
  validateFlow(checked, { tools: builtInCatalog }).problems.filter(({ severity }) => severity === 'error');
const insidePages = { x: find(flow, 'pages').position.x + 40, y: find(flow, 'pages').position.y + 150 };

test('a new id reaches conditions, ranges and contents, but not a note', () => {
  const renamed = renameNode(renameNode(flow, 'pages', 'all'), 'page', 'one');
  expect(find(renamed, 'all').config).toEqual({ until: 'one.size == 0 or all.index > 3', result: '{{ one }}' });
  expect(find(renamed, 'one')).toMatchObject({ parent: 'all', config: { value: expect.stringContaining('1..all.') } });
  expect(find(renamed, 'memo')).toEqual(find(flow, 'memo'));
  expect(errorsOf(renamed)).toEqual([]);
});

test('an agent takes its tools into a container, and its edges go to the container', () => {
  const moved = dropNodes(flow, new Map([['boss', insidePages]])).flow;
  expect(['boss', 'helper'].map((id) => find(moved, id).parent)).toEqual(['pages', 'pages']);
  expect(moved.edges).toEqual([flow.edges[0], flow.edges[2], { from: 'pages', to: 'end' }]);
  expect(errorsOf(moved)).toEqual([]);
  expect(dropNodes(flow, new Map([['end', insidePages]]))).toEqual({ flow, notice: expect.stringContaining('cannot') });
});

test('a pasted flow reads its own nodes, and brings no second start', () => {
  const clip = readClip(JSON.stringify(flow)) as FlowFile;
  const pasted = pasteClip(flow, clip, { x: 0, y: 0 });
  expect(pasted.ids).toEqual(['pages_2', 'boss_2', 'helper_2', 'end_2', 'memo_2']);
  expect(find(pasted.flow, 'pages_2').config.until).toBe('page_2.size == 0 or pages_2.index > 3');
  expect(errorsOf(pasted.flow)).toEqual([]);
  expect(removeParts(pasted.flow, new Set(pasted.ids))).toEqual(flow);
});

test('a node that is copied without its container leaves it', () => {
  const { x, y } = boxOf(find(flow, 'page'), new Graph(flow));
  expect(clipOf(flow, new Set(['page'])).nodes).toEqual([
    { ...find(flow, 'page'), parent: undefined, position: { x, y } },
  ]);
});

test.each(['', 'Dear Sir', 'null', '[]', '{"nodes": 3}'])('%j on the clipboard is explained', (text) => {
  expect(readClip(text)).toMatch(/holds no nodes|cannot be pasted/);
});

test('a node that nothing can follow is not put into an edge', () => {
  expect(insertNode(flow, flow.edges[0], 'memo')).toEqual({ flow, notice: expect.stringContaining('Nothing can') });
});

test('however nodes are nested, tidying keeps each inside its container and off its neighbours', async () => {
  const id = fc.nat(9).map((index) => `n${index}`);
  const part = fc.record({
    kind: fc.constantFrom('each', 'repeat', 'agent', 'note', 'set'),
    parent: fc.option(id, { nil: undefined }),
  });
  const edge = fc.record({ from: id, to: id, port: fc.constantFrom('out', 'tools') });
  await fc.assert(
    fc.property(fc.array(part), fc.array(edge), (parts, edges) => {
      const tidy = tidied({
        ...flow,
        edges,
        nodes: parts.map((node, index) => ({ ...node, id: `n${index}`, config: {} })),
      });
      const graph = new Graph(tidy);
      for (const [container, nodes] of Map.groupBy(tidy.nodes, (node) => containerOf(node, graph))) {
        const room = container ? sizeOf(container) : { width: Infinity, height: Infinity };
        const boxes = nodes.map(ownBoxOf);
        for (const a of boxes) {
          expect(Math.min(a.x, a.y, room.width - a.x - a.width, room.height - a.y - a.height)).toBeGreaterThanOrEqual(
            0,
          );
          expect(
            boxes.filter(
              (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
            ),
          ).toEqual([a]);
        }
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
