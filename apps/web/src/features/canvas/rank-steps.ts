import { type FlowNode, type Graph, portOf, portsOf } from '@bridle/flow';
import { Graph as DagreGraph, layout } from '@dagrejs/dagre';
import type { Metrics, Point, Size } from './geometry.ts';

type Ranked = Point & { node: FlowNode };
type Successors = Map<FlowNode, FlowNode[]>;
type SizeOf = (node: FlowNode) => Size;

/** Past this many nodes and edges, dagre can take seconds or overflow the stack. */
const MOST_PARTS_FOR_DAGRE = 200;

function untangled(successors: Successors, { betweenSteps, betweenSiblings }: Metrics, sizeOf: SizeOf): Ranked[] {
  const ranked = new DagreGraph();
  ranked.setGraph({ rankdir: 'LR', ranker: 'tight-tree', ranksep: betweenSteps, nodesep: betweenSiblings });
  for (const node of successors.keys()) ranked.setNode(node.id, { ...sizeOf(node) });
  // Of two ways out, dagre puts the one that it was given last on top.
  for (const [from, next] of successors) for (const to of next.toReversed()) ranked.setEdge(from.id, to.id, {});
  layout(ranked);
  // Edges meet a node at its heading, so centres become tops: a chain then runs straight.
  return [...successors.keys()].map((node) => ({
    node,
    x: Math.round(ranked.node(node.id).x - sizeOf(node).width / 2),
    y: Math.round(ranked.node(node.id).y),
  }));
}

/** Each step in the column after the last of those that lead to it. */
function inColumns(successors: Successors, { betweenSteps }: Metrics, sizeOf: SizeOf): Ranked[] {
  const places = new Map([...successors.keys()].map((node) => [node, { node, x: 0, y: 0, waitsFor: 0 }]));
  const after = (node: FlowNode): (Ranked & { waitsFor: number })[] =>
    successors.get(node)?.flatMap((next) => places.get(next) ?? []) ?? [];
  for (const next of [...places.keys()].flatMap(after)) next.waitsFor++;
  const ready = [...places.values()].filter(({ waitsFor }) => waitsFor === 0);
  for (const { node, x } of ready) {
    for (const next of after(node)) {
      next.x = Math.max(next.x, x + sizeOf(node).width + betweenSteps);
      if (--next.waitsFor === 0) ready.push(next);
    }
  }
  return [...new Set([...ready, ...places.values()])];
}

/** A column and a preferred height for each step. Steps in one column may still overlap. */
export function rankSteps(steps: FlowNode[], graph: Graph, metrics: Metrics, sizeOf: SizeOf): Ranked[] {
  const byId = new Map(steps.map((node) => [node.id, node]));
  const successors: Successors = new Map(
    steps.map((node) => {
      const order = portsOf(node).map((port) => port.id);
      const edges = graph.edgesOutOf(node.id).toSorted((a, b) => order.indexOf(portOf(a)) - order.indexOf(portOf(b)));
      return [node, edges.flatMap(({ to }) => (to !== node.id && byId.get(to)) || [])];
    }),
  );
  const parts = steps.length + [...successors.values()].flat().length;
  return (parts > MOST_PARTS_FOR_DAGRE ? inColumns : untangled)(successors, metrics, sizeOf);
}
