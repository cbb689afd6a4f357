import { type FlowFile, type FlowNode, Graph } from '@bridle/flow';
import { type Box, boundsOf, origin } from './geometry.ts';
import { cardMetrics, containerOf, layerOf, ownBoxOf } from './nesting.ts';
import { isContainer } from './node-shape.ts';

const { top, side, bottom } = cardMetrics.inset;

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Grows each container to the right and down until it holds its contents. What it would cover gives way. */
export function fitContainers(flow: FlowFile): FlowFile {
  const graph = new Graph(flow);
  const levels = Map.groupBy(flow.nodes, (node) => containerOf(node, graph));
  const changed = new Map<FlowNode, FlowNode>();
  const now = (node: FlowNode): FlowNode => changed.get(node) ?? node;
  const boxNow = (node: FlowNode): Box => ownBoxOf(now(node));

  function shift(nodes: FlowNode[], right: number, down: number): void {
    for (const node of right || down ? nodes : []) {
      const { x, y } = now(node).position ?? origin;
      changed.set(node, { ...now(node), position: { x: x + right, y: y + down } });
    }
  }

  for (const container of flow.nodes.filter(isContainer).sort((a, b) => layerOf(b, graph) - layerOf(a, graph))) {
    const children = levels.get(container);
    if (!children) continue;
    const inner = boundsOf(children.map(boxNow));
    const [right, down] = [Math.max(0, side / 2 - inner.x), Math.max(0, top - 16 - inner.y)];
    shift(children, right, down);
    const was = boxNow(container);
    const width = Math.max(was.width, inner.x + right + inner.width + side);
    const height = Math.max(was.height, inner.y + down + inner.height + bottom);
    if (width === was.width && height === was.height) continue;
    changed.set(container, { ...now(container), size: { width, height } });

    const siblings = levels.get(containerOf(container, graph)) ?? [];
    const isCovered = (node: FlowNode): boolean => overlap(boxNow(node), boxNow(container));
    const after = siblings.filter((node) => boxNow(node).x >= was.x + was.width);
    if (after.some(isCovered)) shift(after, width - was.width, 0);
    const below = siblings.filter((node) => boxNow(node).y >= was.y + was.height);
    if (below.some(isCovered)) shift(below, 0, height - was.height);
  }
  return changed.size > 0 ? { ...flow, nodes: flow.nodes.map(now) } : flow;
}
