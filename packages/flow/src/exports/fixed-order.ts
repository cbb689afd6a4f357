import type { FlowEdge, FlowFile, FlowNode } from '../flow-file.ts';
import { Graph } from '../validate/graph.ts';
import { compareTexts } from '../values/numeral.ts';

export function withSortedKeys<Value>(object: Readonly<Record<string, Value>>): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).sort(([a], [b]) => compareTexts(a, b)));
}

function orderedNode({ id, kind, name, parent, position, size, pinned, config }: FlowNode): FlowNode {
  return {
    id,
    kind,
    name,
    parent,
    position: position && { x: position.x, y: position.y },
    size: size && { width: size.width, height: size.height },
    pinned,
    // Inside a setting the order is the author's: a model fills a schema's fields in it, and a caller sees it.
    config: withSortedKeys(config),
  };
}

/**
 * A flow in the one order that it has whatever the history of its editing: the start, then nodes by id, each container
 * before its body. Only the edges to an agent's tools keep their order, since its model sees them in it.
 */
export function inFixedOrder(flow: FlowFile): FlowFile {
  const graph = new Graph(flow);
  const placeOf = ({ id, kind }: FlowNode): string =>
    kind === 'start' ? '' : [...graph.ancestorsOf(id).reverse(), id].join('\0');
  const places = new Map(flow.nodes.map((node) => [node.id, placeOf(node)]));
  const byPlace = (a: string, b: string): number => compareTexts(places.get(a) ?? a, places.get(b) ?? b);
  const byEnds = (a: FlowEdge, b: FlowEdge): number =>
    byPlace(a.from, b.from) ||
    compareTexts(a.port ?? '', b.port ?? '') ||
    (graph.attaches(a) ? 0 : byPlace(a.to, b.to));
  return {
    format: flow.format,
    name: flow.name,
    description: flow.description,
    nodes: flow.nodes.toSorted((a, b) => byPlace(a.id, b.id)).map(orderedNode),
    edges: flow.edges.toSorted(byEnds).map(({ from, port, to }) => ({ from, port, to })),
  };
}

/** Whether two flows differ in nothing but the order that `inFixedOrder` settles. */
export function isSameFlow(a: FlowFile, b: FlowFile): boolean {
  return JSON.stringify(inFixedOrder(a)) === JSON.stringify(inFixedOrder(b));
}
