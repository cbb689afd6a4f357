import type { FlowEdge } from '../flow-file.ts';

/** A way out of a node. */
export interface Port {
  id: string;
  /** What the canvas shows beside it. The main output has none. */
  label?: string;
  /** Its edges lend the node something to call, instead of leading to a next step. */
  attaches?: boolean;
}

export const mainPort: Port = { id: 'out' };
export const errorPort: Port = { id: 'error', label: 'On error' };
export const toolsPort: Port = { id: 'tools', label: 'Tools', attaches: true };

export function portOf(edge: FlowEdge): string {
  return edge.port ?? mainPort.id;
}
