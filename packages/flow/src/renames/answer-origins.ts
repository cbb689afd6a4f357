import type { FlowFile } from '../flow-file.ts';
import { specOf } from '../nodes/registry.ts';
import { Graph } from '../validate/graph.ts';
import { NodeOrigins } from './node-origins.ts';
import type { Origin } from './origin.ts';

/** Where each answer that a flow may give comes from. */
export function answerOrigins(flow: FlowFile): Origin[] {
  const origins = new NodeOrigins(new Graph(flow));
  return flow.nodes.filter(({ kind }) => specOf(kind)?.isExit).map(({ id }) => origins.of(id));
}
