import type { FlowEdge, FlowFile, FlowNode } from '../flow-file.ts';
import { isSameJson } from '../json/difference.ts';
import { isJsonObject, type Json } from '../json/json.ts';
import { type Path, readPath } from '../json/paths.ts';
import { portOf } from '../nodes/ports.ts';
import { settingLabel } from '../nodes/setting-label.ts';

/** How a node or an edge differs from another version of its flow. */
export type Change = 'added' | 'removed' | 'changed';

/** Names an edge by its ends, which outlasts changes to the list. */
export function edgeKey(edge: FlowEdge): string {
  return JSON.stringify([edge.from, portOf(edge), edge.to]);
}

/** One value that differs. It is undefined on the side that lacks it. */
export interface SettingChange {
  label: string;
  before: Json | undefined;
  after: Json | undefined;
}

/** What differs between two files of a flow. Places on the canvas, sizes and pins do not count. */
export interface FlowChanges {
  /** The flow's own name and description. */
  settings: SettingChange[];
  nodes: { node: FlowNode; change: Change; settings: SettingChange[] }[];
  edges: { edge: FlowEdge; change: Exclude<Change, 'changed'> }[];
  /** The later file with what was removed put back, so that one drawing shows both. */
  merged: FlowFile;
}

function settingChanges(before: Json | undefined, after: Json | undefined, path: Path, kind?: string): SettingChange[] {
  if (isJsonObject(before) && isJsonObject(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      settingChanges(readPath(before, [key]), readPath(after, [key]), [...path, key], kind),
    );
  }
  // Once an item is added or removed, places in the list no longer pair up.
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return before.flatMap((item, index) => settingChanges(item, after[index], [...path, index], kind));
  }
  return isSameJson(before, after) ? [] : [{ label: settingLabel(kind, path), before, after }];
}

function nodeChanges(before: FlowNode | undefined, after: FlowNode | undefined): SettingChange[] {
  const outline = before && after ? (['kind', 'name', 'parent'] as const) : [];
  return [
    ...outline.flatMap((key) => settingChanges(before?.[key], after?.[key], [key])),
    ...settingChanges(before?.config ?? {}, after?.config ?? {}, [], (after ?? before)?.kind),
  ];
}

function missingFrom(edges: FlowEdge[], others: FlowEdge[]): FlowEdge[] {
  const keys = new Set(others.map(edgeKey));
  return edges.filter((edge) => !keys.has(edgeKey(edge)));
}

/** Compares two files of a flow. Nodes pair up by id. */
export function flowChanges(before: FlowFile, after: FlowFile): FlowChanges {
  const earlier = new Map(before.nodes.map((node) => [node.id, node]));
  const later = new Map(after.nodes.map((node) => [node.id, node]));
  const nodes = [...after.nodes, ...before.nodes.filter(({ id }) => !later.has(id))];
  const removedEdges = missingFrom(before.edges, after.edges);
  return {
    settings: (['name', 'description'] as const).flatMap((key) => settingChanges(before[key], after[key], [key])),
    nodes: nodes.flatMap((node): FlowChanges['nodes'] => {
      const settings = nodeChanges(earlier.get(node.id), later.get(node.id));
      if (!earlier.has(node.id)) return [{ node, change: 'added', settings }];
      if (!later.has(node.id)) return [{ node, change: 'removed', settings }];
      return settings.length > 0 ? [{ node, change: 'changed', settings }] : [];
    }),
    edges: [
      ...missingFrom(after.edges, before.edges).map((edge) => ({ edge, change: 'added' as const })),
      ...removedEdges.map((edge) => ({ edge, change: 'removed' as const })),
    ],
    merged: { ...after, nodes, edges: [...after.edges, ...removedEdges] },
  };
}
