import type { FlowFile, FlowNode, JsonObject } from '@bridle/flow';

/** A flow with some nodes' configs replaced. */
export function withConfigs(flow: FlowFile, change: (node: FlowNode) => JsonObject | undefined): FlowFile {
  return { ...flow, nodes: flow.nodes.map((node) => ({ ...node, config: change(node) ?? node.config })) };
}
