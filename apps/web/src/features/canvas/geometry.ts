import type { FlowNode } from '@bridle/flow';

export type Point = { x: number; y: number };
export type Box = Point & { width: number; height: number };

/** The room that nodes take, and that is left between them. */
export interface Metrics {
  width: number;
  heightOf(node: FlowNode): number;
  betweenSteps: number;
  betweenSiblings: number;
  aboveTools: number;
}
