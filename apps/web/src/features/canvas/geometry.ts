import type { FlowNode } from '@bridle/flow';

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

/** The room that nodes take, and that is left between them. */
export interface Metrics {
  width: number;
  heightOf(node: FlowNode): number;
  /** Of a note, or the least of a container. */
  frameOf(node: FlowNode): Size;
  /** Between a container's border and what is inside it. */
  inset: { top: number; side: number; bottom: number };
  betweenSteps: number;
  betweenSiblings: number;
  aboveTools: number;
}

export const origin: Point = { x: 0, y: 0 };

/** The smallest box around some boxes. */
export function boundsOf(boxes: readonly Box[]): Box {
  if (boxes.length === 0) return { ...origin, width: 0, height: 0 };
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** Moves a box down until it touches none of the others. */
export function sinkClear(box: Box, others: readonly Box[], gap: number): Box {
  const inColumn = others.filter(({ x, width }) => x < box.x + box.width + gap && box.x < x + width + gap);
  let { y } = box;
  for (const other of inColumn.toSorted((a, b) => a.y - b.y)) {
    if (other.y < y + box.height + gap && y < other.y + other.height + gap) y = other.y + other.height + gap;
  }
  return { ...box, y };
}
