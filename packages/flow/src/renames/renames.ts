import type { FlowFile } from '../flow-file.ts';
import type { Reference } from '../templates/expressions.ts';
import { isAt, type Origin } from './origin.ts';
import { renameInFlow } from './rename-in-flow.ts';

/** Gives nodes other ids, all at once. Their edges and contents, and all that names them, follow. */
export function renameNodes(flow: FlowFile, newIds: ReadonlyMap<string, string>): FlowFile {
  const rename = (id: string): string => newIds.get(id) ?? id;
  const agents = flow.nodes.filter(({ kind }) => kind === 'agent');
  const namesTool = (holder: Origin): boolean => agents.some(({ id }) => isAt(holder, [id, 'calls', null, 'tool']));
  const { nodes } = renameInFlow(flow, {
    names: [...newIds.keys()],
    id: (id) => newIds.get(id),
    text: (holder, text) => (newIds.has(text) && namesTool(holder) ? rename(text) : undefined),
  });
  return {
    ...flow,
    nodes: nodes.map((node) => ({
      ...node,
      id: rename(node.id),
      ...(node.parent !== undefined && { parent: rename(node.parent) }),
    })),
    edges: flow.edges.map((edge) => ({ ...edge, from: rename(edge.from), to: rename(edge.to) })),
  };
}

/** Gives one node another id. */
export function renameNode(flow: FlowFile, before: string, after: string): FlowFile {
  return renameNodes(flow, new Map([[before, after]]));
}

/** Why a node cannot take an id: a template that reads the node would then read a variable of its own. */
export function shadowedIdFault(flow: FlowFile, before: string, after: string): string | undefined {
  let isShadowed = false;
  renameInFlow(flow, {
    names: [before],
    id(id, locals) {
      isShadowed ||= id === before && locals.has(after);
      return undefined;
    },
  });
  return isShadowed ? `A template that reads "${before}" has a variable of its own called "${after}".` : undefined;
}

/** Makes all that refers to a field follow its new name. `owner` is a node's id, and the object's path in its value. */
export function followField(flow: FlowFile, owner: Reference, before: string, after: string): FlowFile {
  return renameInFlow(flow, {
    names: [before],
    field: (origin, name) => (name === before && isAt(origin, owner) ? after : undefined),
  });
}

/** Makes the pins and comparisons that hold a branch's case follow its new name. */
export function followCase(flow: FlowFile, branch: string, before: string, after: string): FlowFile {
  return renameInFlow(flow, {
    names: [before],
    text: (holder, text) => (text === before && isAt(holder, [branch, 'port']) ? after : undefined),
  });
}
