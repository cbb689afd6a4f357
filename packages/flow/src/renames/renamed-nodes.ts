import type { FlowFile, FlowNode } from '../flow-file.ts';

/** What tells a node from others of its kind. `idOf` gives the id that a node has in the later file. */
type Trait = (node: FlowNode, flow: FlowFile, idOf: (id: string) => string) => unknown;

const place: Trait = ({ position }) => position && [position.x, position.y];
const settings: Trait = ({ config }) => config;
const wiring: Trait = ({ id }, { edges }, idOf) => {
  const ends = edges.flatMap(({ from, port, to }) => {
    if (from === id) return `${port}>${idOf(to)}`;
    return to === id ? `${idOf(from)}:${port}>` : [];
  });
  return ends.length > 0 ? ends.sort() : undefined;
};

/** The nodes of a file whose ids the other lacks. */
export function missingFrom(flow: FlowFile, other: FlowFile): FlowNode[] {
  const known = new Set(other.nodes.map(({ id }) => id));
  return flow.nodes.filter(({ id }) => !known.has(id));
}

/**
 * The new id of each node that was renamed between two files. A file keeps no record of a rename: it shows as a new
 * node of the same kind, which alone has the place, the settings or the edges of one that went.
 */
export function renamedNodes(before: FlowFile, after: FlowFile): Map<string, string> {
  const ids = new Map<string, string>();
  const [gone, added] = [new Set(missingFrom(before, after)), new Set(missingFrom(after, before))];
  for (const trait of [place, settings, wiring]) {
    if (gone.size === 0 || added.size === 0) break;
    const group = (nodes: Set<FlowNode>, flow: FlowFile): Map<unknown, FlowNode[]> =>
      Map.groupBy(nodes, (node) => {
        const value = trait(node, flow, (id) => ids.get(id) ?? id);
        return value === undefined ? node : JSON.stringify([node.kind, node.config.tool, value]);
      });
    const candidates = group(added, after);
    for (const [key, [old, ...alike]] of group(gone, before)) {
      const [node, ...rivals] = candidates.get(key) ?? [];
      if (!old || !node || alike.length + rivals.length > 0) continue;
      ids.set(old.id, node.id);
      gone.delete(old);
      added.delete(node);
    }
  }
  return ids;
}
