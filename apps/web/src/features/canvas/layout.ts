import { type FlowFile, type FlowNode, Graph, portsOf, specOf } from '@bridle/flow';
import type { Box, Metrics, Point } from './geometry.ts';
import { hasRow } from './node-shape.ts';
import { rankSteps } from './rank-steps.ts';

/** The designer's cards, with the line that a run adds to each. */
export const cardMetrics: Metrics = {
  width: 224,
  heightOf: (node) =>
    (specOf(node.kind)?.isCallable ? 128 : 96) + 28 * Math.max(0, portsOf(node).filter(hasRow).length - 1),
  betweenSteps: 56,
  betweenSiblings: 24,
  aboveTools: 80,
};

/** Moves a box down until it touches none of the others. */
export function sinkClear(box: Box, others: readonly Box[], gap: number): Box {
  const inColumn = others.filter(({ x, width }) => x < box.x + box.width + gap && box.x < x + width + gap);
  let { y } = box;
  for (const other of inColumn.toSorted((a, b) => a.y - b.y)) {
    if (other.y < y + box.height + gap && y < other.y + other.height + gap) y = other.y + other.height + gap;
  }
  return { ...box, y };
}

/** Places steps from left to right, and hangs each agent's tools in a row below it. */
export function layOut(flow: Pick<FlowFile, 'nodes' | 'edges'>, metrics = cardMetrics): Map<string, Point> {
  const { width, heightOf, betweenSiblings: gap, aboveTools } = metrics;
  const graph = new Graph(flow);
  const nodes = [...graph.nodes.values()];
  const callerOf = ({ id, kind }: FlowNode): string | undefined =>
    specOf(kind)?.isCallable ? graph.edgesInto(id).find((edge) => graph.attaches(edge))?.from : undefined;
  const byCaller = Map.groupBy(nodes, callerOf);
  const positions = new Map<string, Point>();
  const taken: Box[] = [];
  const steps = rankSteps(byCaller.get(undefined) ?? [], graph, metrics).sort((a, b) => a.x - b.x || a.y - b.y);

  for (const { node, x, y } of steps) {
    const step = sinkClear({ x, y, width, height: heightOf(node) }, taken, gap);
    positions.set(node.id, { x, y: step.y });
    const tools = byCaller.get(node.id);
    if (tools) {
      // The row takes in the room above it, where its wires fan out.
      const headroom = aboveTools - gap;
      const size = { width: tools.length * (width + gap) - gap, height: headroom + Math.max(...tools.map(heightOf)) };
      const row = sinkClear({ x: x + (width - size.width) / 2, y: step.y + step.height + gap, ...size }, taken, gap);
      for (const [index, { id }] of tools.entries())
        positions.set(id, { x: row.x + index * (width + gap), y: row.y + headroom });
      taken.push(row);
      step.height = row.y - step.y;
    }
    taken.push(step);
  }
  return positions;
}

/** Lays out the nodes that have no position, below those that have one. */
export function withPositions(flow: FlowFile): FlowFile {
  const loose = flow.nodes.filter((node) => !node.position);
  if (loose.length === 0) return flow;
  const top = Math.max(
    0,
    ...flow.nodes.map((node) => (node.position ? node.position.y + cardMetrics.heightOf(node) : 0)),
  );
  const positions = layOut({ nodes: loose, edges: flow.edges });
  const place = (node: FlowNode): FlowNode => {
    const { x, y } = positions.get(node.id) ?? { x: 0, y: 0 };
    return node.position ? node : { ...node, position: { x, y: y + top } };
  };
  return { ...flow, nodes: flow.nodes.map(place) };
}
