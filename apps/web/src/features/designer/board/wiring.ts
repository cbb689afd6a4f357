import { connectionFault, type FlowEdge, type FlowFile, mainPort, portsOf } from '@bridle/flow';
import type { HandleBounds } from '@xyflow/react';
import { toast } from '../../../ui/toast.tsx';
import { attachingPort, inlets } from '../../canvas/node-shape.ts';
import type { Draft } from '../../flow/draft/draft.ts';
import { addEdge, edgeBetween } from '../../flow/draft/edits.ts';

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
export function nodeAt({ x, y }: { x: number; y: number }): string | undefined {
  return document.elementFromPoint(x, y)?.closest<HTMLElement>('.react-flow__node')?.dataset.id;
}

/** Adds an edge, or says why not. `subject` joins it to an earlier edit, for undo. */
export function connect(draft: Draft, edge: FlowEdge, subject?: string): void {
  const fault = connectionFault(draft.flow, edge);
  if (fault) toast(fault, { tone: 'failed' });
  else draft.edit((flow) => addEdge(flow, edge), subject);
}
