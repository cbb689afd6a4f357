import {
  type Change,
  edgeKey,
  errorPort,
  type FlowEdge,
  type FlowFile,
  type FlowProblem,
  type Graph,
  mainPort,
  portOf,
} from '@bridle/flow';
import type { Edge } from '@xyflow/react';
import type { NodeOutcome } from '../runs/node-outcomes.ts';
import { inlets } from './node-shape.ts';

export type Outcomes = ReadonlyMap<string, NodeOutcome>;

export { type Change, edgeKey };

type WireState = 'idle' | 'taken' | 'active' | 'skipped';

/** An edge as the canvas draws it. */
export type Wire = Edge<
  { attaches: boolean; state: WireState; items?: number; fault?: string; change?: Change },
  'wire'
>;

function stateOf(edge: FlowEdge, attaches: boolean, outcomes: Outcomes | undefined): WireState {
  const from = outcomes?.get(edge.from);
  const to = outcomes?.get(edge.to);
  if (from?.status === 'skipped') return 'skipped';
  const travelled = to?.status === 'running' || to?.status === 'waiting' ? 'active' : 'taken';
  if (attaches) return from && to ? travelled : 'idle';
  if (from?.status === 'succeeded') return (from.port ?? mainPort.id) === portOf(edge) ? travelled : 'skipped';
  if (from?.status !== 'failed' && from?.status !== 'refused') return 'idle';
  return portOf(edge) === errorPort.id ? travelled : 'skipped';
}

/** Every edge whose two ends exist, invalid ones included. */
export function wiresOf(
  flow: FlowFile,
  graph: Graph,
  outcomes?: Outcomes,
  problems: readonly FlowProblem[] = [],
): Wire[] {
  const faults = new Map(problems.map(({ edge, detail }) => [edge, detail]));
  const wires = new Map<string, Wire>();
  for (const [index, edge] of flow.edges.entries()) {
    if (!graph.nodes.has(edge.from) || !graph.nodes.has(edge.to)) continue;
    const attaches = graph.attaches(edge);
    const id = edgeKey(edge);
    const counts = outcomes?.get(edge.from)?.items ?? {};
    const items = Object.hasOwn(counts, portOf(edge)) ? counts[portOf(edge)] : undefined;
    const state = stateOf(edge, attaches, outcomes);
    wires.set(id, {
      id,
      type: 'wire',
      source: edge.from,
      sourceHandle: portOf(edge),
      target: edge.to,
      targetHandle: attaches ? inlets.call : inlets.step,
      ariaLabel: `Edge from ${edge.from}${edge.port ? ` (${edge.port})` : ''} to ${edge.to}`,
      // In a loop, an edge that the last pass did not take may have been taken by others.
      data: { attaches, state: items && state === 'skipped' ? 'taken' : state, items, fault: faults.get(index) },
    });
  }
  return [...wires.values()];
}
