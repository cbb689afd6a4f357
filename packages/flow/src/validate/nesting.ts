import type { FlowNode } from '../flow-file.ts';
import { limits } from '../limits.ts';
import { specOf } from '../nodes/registry.ts';
import type { Graph } from './graph.ts';

/** Why a node cannot stand where its `parent` says. */
export function nestingFault({ id, kind, parent }: FlowNode, graph: Graph): string | undefined {
  if (parent === undefined) return undefined;
  const container = graph.nodes.get(parent);
  if (!container) return `Its parent "${parent}" does not exist.`;
  if (!specOf(container.kind)?.passFields) return `Its parent "${parent}" is not a container.`;
  const ancestors = graph.ancestorsOf(id);
  if (ancestors.includes(id)) return 'It is inside itself.';
  if (ancestors.length > limits.containerDepth) return `Containers nest at most ${limits.containerDepth} deep.`;
  const spec = specOf(kind);
  return spec?.isEntry || spec?.isExit ? `A ${kind} node cannot be inside a container.` : undefined;
}
