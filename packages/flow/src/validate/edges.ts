import type { FlowEdge, FlowFile } from '../flow-file.ts';
import { portOf } from '../nodes/ports.ts';
import { portsOf, specOf } from '../nodes/registry.ts';
import { Graph } from './graph.ts';
import type { FlowProblem } from './problem.ts';

type Fault = Pick<FlowProblem, 'code' | 'detail'>;

function edgeFault(graph: Graph, edge: FlowEdge): Fault | undefined {
  const from = graph.nodes.get(edge.from);
  const to = graph.nodes.get(edge.to);
  if (!from || !to) return { code: 'unknown_node', detail: `There is no node "${from ? edge.to : edge.from}".` };
  const invalid = (detail: string): Fault => ({ code: 'invalid_edge', detail });

  const ports = portsOf(from).map((port) => port.id);
  if (specOf(from.kind) && !ports.includes(portOf(edge))) {
    if (ports.length === 0) return invalid(`Nothing can follow "${from.id}".`);
    const lacks = edge.port === undefined ? 'no main output' : `no port "${edge.port}"`;
    return { code: 'unknown_port', detail: `"${from.id}" has ${lacks}. Its ports are ${ports.join(', ')}.` };
  }
  if (specOf(to.kind)?.isEntry) return invalid(`Nothing can lead into "${to.id}", where the flow starts.`);
  if (specOf(to.kind)?.isInert) return invalid(`Nothing can lead into "${to.id}", which does not run.`);
  if (from.parent !== to.parent) {
    return invalid(`"${from.id}" and "${to.id}" are not in the same container. Wire the container itself.`);
  }
  // The shorter list, since one end of a fan has an edge for each branch.
  const [into, outOf] = [graph.edgesInto(to.id), graph.edgesOutOf(from.id)];
  const isTwin = (other: FlowEdge): boolean =>
    other.from === from.id && other.to === to.id && portOf(other) === portOf(edge);
  if ((into.length < outOf.length ? into : outOf).find(isTwin) !== edge) {
    return invalid(`"${from.id}" is already wired to "${to.id}".`);
  }
  if (!graph.attaches(edge)) {
    const called = [from, to].find((node) => graph.isAttached(node.id));
    return called && invalid(`"${called.id}" is an agent's tool, so it cannot be a step as well.`);
  }
  if (!specOf(to.kind)?.isCallable)
    return invalid(`Only a tool, a flow or an agent can be wired to the tools of "${from.id}".`);
  const isStep = [...graph.edgesInto(to.id), ...graph.edgesOutOf(to.id)].some((other) => !graph.attaches(other));
  return isStep ? invalid(`"${to.id}" is a step, so it cannot be an agent's tool as well.`) : undefined;
}

function cycleFault(graph: Graph): (Fault & { node?: string }) | undefined {
  const cycle = graph.findCycle();
  return cycle && { code: 'cycle', node: cycle[0], detail: `The edges form a cycle: ${cycle.join(' → ')}.` };
}

export function edgeProblems(flow: FlowFile, graph: Graph): FlowProblem[] {
  const faults = flow.edges.flatMap((edge, index) => {
    const fault = edgeFault(graph, edge);
    return fault ? [{ ...fault, edge: index, node: graph.nodes.has(edge.from) ? edge.from : edge.to }] : [];
  });
  const cycle = cycleFault(graph);
  return [...faults, ...(cycle ? [cycle] : [])].map((fault) => ({ severity: 'error', ...fault }));
}

/** Why an edge cannot be added to a flow, or undefined if it can. */
export function connectionFault(flow: Pick<FlowFile, 'nodes' | 'edges'>, edge: FlowEdge): string | undefined {
  const graph = new Graph({ nodes: flow.nodes, edges: [...flow.edges, edge] });
  const closesCycle = graph.reach(edge.to, 'to').has(edge.to);
  return edgeFault(graph, edge)?.detail ?? (closesCycle ? cycleFault(graph)?.detail : undefined);
}
