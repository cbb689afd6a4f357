import { connectionFault, type FlowEdge, type FlowFile, Graph, portOf, portsOf } from '@bridle/flow';
import { fitContainers } from '../../../canvas/fit-containers.ts';
import { origin } from '../../../canvas/geometry.ts';
import { cardMetrics, ownBoxOf } from '../../../canvas/nesting.ts';
import { edgeKey } from '../../../canvas/wires.ts';
import { edgeBetween, moveNodes, removeParts } from '../../../flow/draft/edits.ts';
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
    flow = { ...flow, edges: [...flow.edges, half] };
  }
  const graph = new Graph(flow);
  const { x, width } = ownBoxOf(node);
  const later = [...graph.reach(id, 'to')].map((other) => [other, graph.nodes.get(other)?.position ?? origin] as const);
  const shift = Math.max(0, ...later.map(([, at]) => x + width + cardMetrics.betweenSteps - at.x));
  const shifted = new Map(later.map(([other, at]) => [other, { ...at, x: at.x + shift }]));
  return { flow: fitContainers(moveNodes(flow, shifted)) };
}
