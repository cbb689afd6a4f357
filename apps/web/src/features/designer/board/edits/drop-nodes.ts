import {
  connectionFault,
  type FlowEdge,
  type FlowFile,
  type FlowNode,
  Graph,
  mainPort,
  nestingFault,
  portOf,
} from '@bridle/flow';
import { fitContainers } from '../../../canvas/fit-containers.ts';
import { origin, type Point } from '../../../canvas/geometry.ts';
import { boxOf, cardMetrics, containerAt, containerOf, containersOf } from '../../../canvas/nesting.ts';
import { edgeBetween, moveNodes } from '../../../flow/draft/edits.ts';

/** A changed flow, and what the user should be told of the change. */
export interface Rearranged {
  flow: FlowFile;
  notice?: string;
}

/** A node in a container or in none, with its corner at a point of the canvas. */
export function placedIn(node: FlowNode, container: FlowNode | undefined, { x, y }: Point, graph: Graph): FlowNode {
  const { parent: _left, ...rest } = node;
  const corner = container ? boxOf(container, graph) : origin;
  const position = { x: Math.round(x - corner.x), y: Math.round(y - corner.y) };
  return { ...rest, ...(container && { parent: container.id }), position };
}

/** Why a node cannot be inside a container. */
export function placeFault(node: FlowNode, container: FlowNode | undefined, graph: Graph): string | undefined {
  if (!container) return undefined;
  const inside = { ...node, parent: container.id };
  return nestingFault(inside, new Graph({ nodes: [container, ...containersOf(container, graph), inside], edges: [] }));
}

/** The edge between the containers of its ends that stand side by side, if there are two such. */
function lifted(edge: FlowEdge, graph: Graph): FlowEdge | undefined {
  const outwards = (id: string): string[] => [id, ...graph.ancestorsOf(id)];
  for (const from of outwards(edge.from)) {
    const to = outwards(edge.to).find((id) => graph.nodes.get(id)?.parent === graph.nodes.get(from)?.parent);
    if (to) return to === from ? undefined : edgeBetween(from, from === edge.from ? portOf(edge) : mainPort.id, to);
  }
  return undefined;
}

/** Swaps in nodes that have a new container. The edges that would cross its border go to the container instead. */
export function rehouse(flow: FlowFile, movers: readonly FlowNode[]): Rearranged {
  const before = new Graph(flow);
  const moved = new Map(movers.map((node) => [node.id, node]));
  // An agent's tools keep their place beside it.
  for (const { id, parent, position = origin } of moved.values()) {
    const was = before.nodes.get(id)?.position ?? origin;
    for (const edge of before.edgesOutOf(id)) {
      const tool = before.attaches(edge) && !moved.has(edge.to) && before.nodes.get(edge.to);
      if (!tool || tool.parent !== before.nodes.get(id)?.parent) continue;
      const { x, y } = tool.position ?? origin;
      moved.set(tool.id, { ...tool, parent, position: { x: x + position.x - was.x, y: y + position.y - was.y } });
    }
  }
  const nodes = flow.nodes.map((node) => moved.get(node.id) ?? node);
  const graph = new Graph({ nodes, edges: flow.edges });
  const crosses = ({ from, to }: FlowEdge): boolean =>
    (moved.has(from) || moved.has(to)) && graph.nodes.get(from)?.parent !== graph.nodes.get(to)?.parent;
  const edges = flow.edges.filter((edge) => !crosses(edge));
  const crossing = flow.edges.filter(crosses);
  for (const edge of crossing) {
    const instead = !graph.attaches(edge) && lifted(edge, graph);
    if (instead && !connectionFault({ nodes, edges }, instead)) edges.push(instead);
  }
  const fate = edges.length === flow.edges.length ? 'now go to the container' : 'go to the container or were removed';
  return {
    flow: fitContainers({ ...flow, nodes, edges }),
    notice: crossing.length > 0 ? `No edge crosses a container’s border, so those that would ${fate}.` : undefined,
  };
}

/** Moves nodes. Each then belongs to the container that its heading lies in. */
export function dropNodes(before: FlowFile, positions: ReadonlyMap<string, Point>): Rearranged {
  const nesting = new Graph(before);
  // What is inside a moved container goes along by itself.
  const outermost = new Map(
    [...positions].filter(([id]) => !nesting.ancestorsOf(id).some((around) => around !== id && positions.has(around))),
  );
  const flow = moveNodes(before, outermost);
  const graph = new Graph(flow);
  const ids = new Set(outermost.keys());
  const movers: FlowNode[] = [];
  for (const node of flow.nodes.filter(({ id }) => ids.has(id))) {
    const box = boxOf(node, graph);
    const container = containerAt({ x: box.x + cardMetrics.width / 2, y: box.y + 20 }, graph, ids);
    if (container === containerOf(node, graph)) continue;
    const fault = placeFault(node, container, graph);
    if (fault) return { flow: before, notice: fault };
    movers.push(placedIn(node, container, box, graph));
  }
  return movers.length > 0 ? rehouse(flow, movers) : { flow };
}
