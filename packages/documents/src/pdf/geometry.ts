/** Places are in points, in the frame of the text: x grows along a line, and y down the page. */
export interface Extent {
  left: number;
  right: number;
}

/** A word, or words that stand together on a line. */
export interface Span extends Extent {
  text: string;
  /** Of the baseline. */
  y: number;
  size: number;
  isBold: boolean;
  /** Its place in the order in which the page is drawn. */
  order: number;
  /** Whether its page is seen in a mirror, so that right-to-left text begins on the left. */
  isMirrored?: boolean;
}

export interface Line extends Extent {
  spans: Span[];
  y: number;
  size: number;
}

export interface Box extends Extent {
  top: number;
  bottom: number;
}

/** The straight lines that a page draws. */
export interface Rules {
  horizontal: Box[];
  vertical: Box[];
}

/** A box of the page, in the frame of text that is turned by some quarters against the clock. */
export function inFrame(quarters: number, left: number, bottom: number, right: number, top: number): Box {
  if (quarters === 1) return { left: bottom, right: top, top: left, bottom: right };
  if (quarters === 2) return { left: -right, right: -left, top: bottom, bottom: top };
  if (quarters === 3) return { left: -top, right: -bottom, top: -right, bottom: -left };
  return { left, right, top: -top, bottom: -bottom };
}

export function overlaps(first: Extent, second: Extent): boolean {
  return first.left < second.right && second.left < first.right;
}

export function extentOf(items: readonly Extent[]): Extent {
  const extent = { left: Infinity, right: -Infinity };
  for (const { left, right } of items) {
    extent.left = Math.min(extent.left, left);
    extent.right = Math.max(extent.right, right);
  }
  return extent;
}

export function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1] ?? 0;
}

/** The upright rules that pass through a line's text. */
export function rulesThrough({ y, size }: Line | Span, { vertical }: Rules): Box[] {
  return vertical.filter(({ top, bottom }) => top < y - 0.5 * size && bottom > y - 0.1 * size);
}

/** Whether a level rule runs between two lines, across a place. */
export function isRuledBetween(above: Line, below: Line, x: number, { horizontal }: Rules): boolean {
  return horizontal.some(
    ({ top, left, right }) => top > above.y && top < below.y - 0.5 * below.size && left < x && right > x,
  );
}
