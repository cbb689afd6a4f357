import type { FlowNode } from '../flow-file.ts';
import type { Graph } from '../validate/graph.ts';

/** Each node after those that lead to it, by container. A node on a cycle is left out. */
export function inOrder(graph: Graph): Map<string | undefined, FlowNode[]> {
  const waiting = new Map([...graph.nodes.keys()].map((id) => [id, graph.edgesInto(id).length]));
  const ready = [...graph.nodes.keys()].filter((id) => waiting.get(id) === 0);
  for (const id of ready) {
    for (const { to } of graph.edgesOutOf(id)) {
      waiting.set(to, (waiting.get(to) ?? 0) - 1);
      if (waiting.get(to) === 0) ready.push(to);
    }
  }
  const nodes = ready.map((id) => graph.nodes.get(id) as FlowNode);
  const canRun = (node: FlowNode): boolean =>
    node.parent !== undefined || node.kind === 'start' || graph.edgesInto(node.id).length > 0;
  return Map.groupBy(nodes.filter(canRun), ({ parent }) => parent);
}
