import { connectionFault, type FlowEdge, type FlowFile, Graph, mainPort, portsOf } from '@bridle/flow';
import type { HandleBounds } from '@xyflow/react';
import { toast } from '../../../ui/toast.tsx';
import type { Point } from '../../canvas/geometry.ts';
import { attachingPort, inlets } from '../../canvas/node-shape.ts';
import { edgeKey } from '../../canvas/wires.ts';
import type { Draft } from '../../flow/draft/draft.ts';
import { edgeBetween } from '../../flow/draft/edits.ts';
import { restructure } from './restructure.ts';

/** The handle that a wire was pulled from. */
export type WireStart = Pick<HandleBounds, 'nodeId' | 'id' | 'type'>;

/** The edge that is meant when a wire is dropped on a node. A wire that was pulled backwards finds its own port. */
export function intendedEdge(flow: FlowFile, start: WireStart, dropped: string, droppedPort?: string | null): FlowEdge {
  if (start.type === 'source') return edgeBetween(start.nodeId, start.id ?? mainPort.id, dropped);
  const source = flow.nodes.find(({ id }) => id === dropped);
  const port = source && ((start.id === inlets.call && attachingPort(source)) || portsOf(source)[0]);
  return edgeBetween(dropped, droppedPort ?? port?.id ?? mainPort.id, start.nodeId);
}

/** The id of the node under a point of the screen. */
export function nodeAt({ x, y }: Point): string | undefined {
  return document.elementFromPoint(x, y)?.closest<HTMLElement>('.react-flow__node')?.dataset.id;
}

/** The node that a wire would join. The container around the wire's start is only its background. */
export function wireTargetAt(flow: FlowFile, start: WireStart, point: Point): string | undefined {
  const id = nodeAt(point);
  return id && new Graph({ nodes: flow.nodes, edges: [] }).ancestorsOf(start.nodeId).includes(id) ? undefined : id;
}

/** The edge between two steps that runs under a point of the screen. */
export function edgeAt(flow: FlowFile, { x, y }: Point): FlowEdge | undefined {
  const keys = document
    .elementsFromPoint(x, y)
    .map((under) => under.closest<SVGElement>('.react-flow__edge')?.dataset.id);
  return flow.edges.find((edge) => keys.includes(edgeKey(edge)) && !new Graph(flow).attaches(edge));
}

/** Where on the screen the mouse or the finger is. */
export function pointOf(event: Pick<MouseEvent, 'clientX' | 'clientY'> | TouchEvent): Point {
  const pointer = 'changedTouches' in event ? event.changedTouches[0] : event;
  return { x: pointer?.clientX ?? 0, y: pointer?.clientY ?? 0 };
}

/** Adds an edge, or says why not. `subject` joins it to an earlier edit, for undo. */
export function connect(draft: Draft, edge: FlowEdge, subject?: string): void {
  const fault = connectionFault(draft.flow, edge);
  if (fault) toast(fault, { tone: 'failed' });
  else restructure(draft, { ...draft.flow, edges: [...draft.flow.edges, edge] }, subject);
}
