import { type FlowFile, type FlowNode, isFile, type Json, type JsonObject, mapChildren } from '@bridle/flow';

/** A flow with some nodes' configs replaced. */
export function withConfigs(flow: FlowFile, change: (node: FlowNode) => JsonObject | undefined): FlowFile {
  return { ...flow, nodes: flow.nodes.map((node) => ({ ...node, config: change(node) ?? node.config })) };
}

/** A flow in which files have the ids that `ids` gives for theirs. */
export function withFileIds(flow: FlowFile, ids: ReadonlyMap<string, string | undefined>): FlowFile {
  const rewrite = (value: Json): Json =>
    isFile(value) ? { ...value, file: ids.get(value.file) ?? value.file } : mapChildren(value, rewrite);
  return ids.size > 0 ? withConfigs(flow, ({ config }) => rewrite(config) as JsonObject) : flow;
}
