import { connectionFault, type FlowEdge, type FlowFile, Graph, portOf, portsOf } from '@bridle/flow';
import { origin } from '../../../canvas/geometry.ts';
import { cardMetrics, fitContainers, ownBoxOf } from '../../../canvas/nesting.ts';
import { edgeKey } from '../../../canvas/wires.ts';
import { addEdge, edgeBetween, moveNodes, removeParts } from '../../../flow/draft/edits.ts';
import type { Rearranged } from './drop-nodes.ts';

/** Leads an edge through a node. What comes after moves right if it is in the way. */
export function insertNode(before: FlowFile, edge: FlowEdge, id: string): Rearranged {
  const node = before.nodes.find((other) => other.id === id);
  const port = node && portsOf(node).find(({ attaches }) => !attaches);
  if (!port) return { flow: before, notice: `Nothing can follow "${id}", so it cannot stand in an edge.` };
  let flow = removeParts(before, new Set([edgeKey(edge)]));
  for (const half of [edgeBetween(edge.from, portOf(edge), id), edgeBetween(id, port.id, edge.to)]) {
    const fault = connectionFault(flow, half);
    if (fault) return { flow: before, notice: fault };
    flow = half.to === id ? addEdge(flow, half) : { ...flow, edges: [...flow.edges, half] };
  }
  const graph = new Graph(flow);
  const { x, width } = ownBoxOf(node);
  const shift = Math.max(0, x + width + cardMetrics.betweenSteps - (graph.nodes.get(edge.to)?.position?.x ?? 0));
  const later = [...graph.reach(edge.to, 'to').add(edge.to)].map((other) => {
    const at = graph.nodes.get(other)?.position ?? origin;
    return [other, { ...at, x: at.x + shift }] as const;
  });
  return { flow: fitContainers(moveNodes(flow, new Map(later))) };
}
