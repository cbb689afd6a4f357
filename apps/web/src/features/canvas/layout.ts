import { type FlowFile, type FlowNode, Graph } from '@bridle/flow';
import { fitContainers } from './fit-containers.ts';
import { type Box, boundsOf, type Metrics, type Size, sinkClear } from './geometry.ts';
import { cardMetrics, containerOf, ownBoxOf } from './nesting.ts';
import { isContainer, isNote } from './node-shape.ts';
import { rankSteps } from './rank-steps.ts';

type Boxes = Map<string, Box>;

function shifted(boxes: Boxes, right: number, down: number): Boxes {
  return new Map([...boxes].map(([id, box]) => [id, { ...box, x: box.x + right, y: box.y + down }]));
}

/** Sorts nodes into steps and the tools of each. A tool that several call hangs below the first. */
function hang(nodes: FlowNode[], graph: Graph): { steps: FlowNode[]; toolsOf: Map<FlowNode, FlowNode[]> } {
  const left = new Set(nodes);
  const toolsOf = new Map<FlowNode, FlowNode[]>();
  const steps: FlowNode[] = [];
  for (const step of nodes.toSorted((a, b) => Number(graph.isAttached(a.id)) - Number(graph.isAttached(b.id)))) {
    if (!left.delete(step)) continue;
    steps.push(step);
    const callers = [step];
    for (const caller of callers) {
      const tools = graph
        .edgesOutOf(caller.id)
        .flatMap((edge) => (graph.attaches(edge) && graph.nodes.get(edge.to)) || [])
        .filter((tool) => left.delete(tool));
      toolsOf.set(caller, tools);
      callers.push(...tools);
    }
  }
  return { steps, toolsOf };
}

/** Lays out the nodes of one container, or of the canvas itself. */
function layOutLevel(nodes: FlowNode[], graph: Graph, metrics: Metrics, sizeOf: (node: FlowNode) => Size): Boxes {
  const { betweenSiblings: gap, aboveTools } = metrics;
  const { steps, toolsOf } = hang(
    nodes.filter((node) => !isNote(node)),
    graph,
  );

  /** Nodes side by side, each centred above its own tools. */
  function rowOf(members: FlowNode[]): Boxes {
    const row: Boxes = new Map();
    let x = 0;
    for (const member of members) {
      const size = sizeOf(member);
      const below = rowOf(toolsOf.get(member) ?? []);
      const span = boundsOf([...below.values()]).width;
      const width = Math.max(size.width, span);
      row.set(member.id, { x: x + (width - size.width) / 2, y: 0, ...size });
      for (const [id, box] of shifted(below, x + (width - span) / 2, size.height + aboveTools)) row.set(id, box);
      x += width + gap;
    }
    return row;
  }

  const boxes: Boxes = new Map();
  const taken: Box[] = [];
  for (const { node, x, y } of rankSteps(steps, graph, metrics, sizeOf).sort((a, b) => a.x - b.x || a.y - b.y)) {
    const step = sinkClear({ x, y, ...sizeOf(node) }, taken, gap);
    boxes.set(node.id, { ...step });
    const tools = rowOf(toolsOf.get(node) ?? []);
    if (tools.size > 0) {
      // The row takes in the room above it, where its wires fan out.
      const headroom = aboveTools - gap;
      const { width, height } = boundsOf([...tools.values()]);
      const wanted = { x: x + (step.width - width) / 2, y: step.y + step.height + gap };
      const row = sinkClear({ ...wanted, width, height: headroom + height }, taken, gap);
      for (const [id, box] of shifted(tools, row.x, row.y + headroom)) boxes.set(id, box);
      taken.push(row);
      step.height = row.y - step.y;
    }
    taken.push(step);
  }
  const notes = rowOf(nodes.filter(isNote));
  const { x, y } = boundsOf(taken);
  return new Map([...boxes, ...shifted(notes, x, y - gap - boundsOf([...notes.values()]).height)]);
}

/**
 * Places steps from left to right, each agent's tools in a row below it, and notes on top. A container is as large as
 * its contents, whose boxes start from its corner.
 */
export function layOut(flow: Pick<FlowFile, 'nodes' | 'edges'>, metrics = cardMetrics): Boxes {
  const { top, side, bottom } = metrics.inset;
  const graph = new Graph(flow);
  const levels = Map.groupBy(graph.nodes.values(), (node) => containerOf(node, graph));
  const boxes: Boxes = new Map();

  function measure(node: FlowNode): Size {
    if (isNote(node)) return metrics.frameOf(node);
    if (!isContainer(node)) return { width: metrics.width, height: metrics.heightOf(node) };
    if (!levels.has(node)) return metrics.frameOf(node);
    const { width, height } = place(node, side, top);
    const least = metrics.frameOf(node);
    return { width: Math.max(least.width, width + 2 * side), height: Math.max(least.height, height + top + bottom) };
  }

  function place(container: FlowNode | undefined, left: number, upper: number): Size {
    const sizes = new Map(levels.get(container)?.map((node) => [node, measure(node)]));
    const level = layOutLevel([...sizes.keys()], graph, metrics, (node) => sizes.get(node) as Size);
    const bounds = boundsOf([...level.values()]);
    for (const [id, box] of shifted(level, left - bounds.x, upper - bounds.y)) boxes.set(id, box);
    return bounds;
  }

  place(undefined, 0, 0);
  return boxes;
}

function inBox(node: FlowNode, box: Box | undefined, down = 0): FlowNode {
  if (!box) return node;
  const { x, y, ...size } = box;
  return { ...node, position: { x, y: y + down }, ...(isContainer(node) && { size }) };
}

/** The flow, laid out afresh. */
export function tidied(flow: FlowFile): FlowFile {
  const boxes = layOut(flow);
  return { ...flow, nodes: flow.nodes.map((node) => inBox(node, boxes.get(node.id))) };
}

/** Lays out the nodes that have no position, below those of their container that have one. */
export function withPositions(flow: FlowFile): FlowFile {
  const loose = flow.nodes.filter((node) => !node.position);
  if (loose.length === 0) return fitContainers(flow);
  const floors = new Map<string | undefined, number>();
  for (const node of flow.nodes.filter(({ position }) => position)) {
    const { y, height } = ownBoxOf(node);
    floors.set(node.parent, Math.max(floors.get(node.parent) ?? 0, y + height + cardMetrics.betweenSiblings));
  }
  const boxes = layOut({ nodes: loose, edges: flow.edges });
  const nodes = flow.nodes.map((node) =>
    node.position ? node : inBox(node, boxes.get(node.id), floors.get(node.parent)),
  );
  return fitContainers({ ...flow, nodes });
}
