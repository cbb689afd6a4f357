import type { FlowFile } from './flow-file.ts';

/** A draft as it is published or exported: pins are for testing alone. */
export function withoutPins(flow: FlowFile): FlowFile {
  if (flow.nodes.every(({ pinned }) => pinned === undefined)) return flow;
  return { ...flow, nodes: flow.nodes.map(({ pinned: _, ...node }) => node) };
}
