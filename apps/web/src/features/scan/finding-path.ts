import type { FlowEdge, Graph } from '@bridle/flow';
import { edgeKey } from '../canvas/wires.ts';
import { ownNode } from './severity.ts';

/** The fewest edges by which data gets from one node to another. A tool's reply goes back along its edge. */
function route(graph: Graph, from: string, to: string): FlowEdge[] {
  const reachedBy = new Map<string, FlowEdge | undefined>([[from, undefined]]);
  for (const id of reachedBy.keys()) {
    if (id === to) break;
    const replies = graph.edgesInto(id).filter((edge) => graph.attaches(edge));
    for (const edge of graph.edgesOutOf(id)) if (!reachedBy.has(edge.to)) reachedBy.set(edge.to, edge);
    for (const edge of replies) if (!reachedBy.has(edge.from)) reachedBy.set(edge.from, edge);
  }
  const edges: FlowEdge[] = [];
  for (let at = to, edge = reachedBy.get(at); edge; edge = reachedBy.get(at)) {
    edges.push(edge);
    at = edge.to === at ? edge.from : edge.to;
  }
  return edges;
}

/** The ids of the nodes on a finding's path, and the keys of the edges between them. */
export function partsOnPath(graph: Graph, steps: readonly string[]): Set<string> {
  const nodes = [...new Set(steps.map(ownNode))];
  const edges = nodes.slice(1).flatMap((to, index) => {
    const from = nodes[index] as string;
    // No edge crosses a container's wall, so the way leads to the container.
    const beside = [to, ...graph.ancestorsOf(to)].find(
      (id) => graph.nodes.get(id)?.parent === graph.nodes.get(from)?.parent,
    );
    return route(graph, from, beside ?? to);
  });
  return new Set([...nodes, ...edges.map(edgeKey)]);
}
