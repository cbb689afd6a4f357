import type { FlowNode, Graph } from '@bridle/flow';

/** Each node after those that lead to it, by container. A node on a cycle is left out. */
export function inOrder(graph: Graph): Map<string | undefined, FlowNode[]> {
  const nodes = graph.inOrder().map((id) => graph.nodes.get(id) as FlowNode);
  const canRun = (node: FlowNode): boolean =>
    node.parent !== undefined || node.kind === 'start' || graph.edgesInto(node.id).length > 0;
  return Map.groupBy(nodes.filter(canRun), ({ parent }) => parent);
}
