import { extentOf, isRuledBetween, type Line, median, type Rules, type Span } from './geometry.ts';
import { toLines } from './spans.ts';

/** In ems. */
const NARROWEST_COLUMN = 9;
const LEAST_LINES = 3;
/** Places that are tried as a gutter, and cuts inside cuts. */
const MOST_GUTTERS = 8;
const MOST_DEPTH = 12;

interface Cut {
  from: number;
  to: number;
  x: number;
  /** How many lines of prose it keeps apart. */
  score: number;
}

function isWordy({ text, left, right, size }: Span): boolean {
  return right - left > (NARROWEST_COLUMN - 2) * size && text.length > 12 && /\p{L}{2}.*\p{L}{2}/u.test(text);
}

/** How many of a column's lines are running text: wordy, about as wide as the column, and running on into the next. */
function proseLines(column: Span[]): number {
  const wordy = column.filter(isWordy);
  const width = median(wordy.map(({ left, right }) => right - left));
  const full = wordy.filter(({ left, right }) => right - left > 0.8 * width);
  // Lines of an address or of a list begin with capitals or digits.
  const runOn = column.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text)).length;
  const isProse = full.length >= LEAST_LINES && full.length >= 0.4 * column.length && runOn >= 0.25 * full.length;
  return isProse ? full.length : 0;
}

/** The left edges at which several long spans begin, other than the first column's. */
function gutterPlaces(spans: Span[]): number[] {
  const { left: margin } = extentOf(spans);
  const starts = spans.filter((span) => span.left > margin + NARROWEST_COLUMN * span.size && isWordy(span));
  return [...Map.groupBy(starts, ({ left }) => Math.round(left / 2)).values()]
    .sort((first, second) => second.length - first.length)
    .slice(0, MOST_GUTTERS)
    .map((alike) => extentOf(alike).left - 0.3 * (alike[0] as Span).size);
}

/** Leaves out a page's running head and foot, which may well avoid the gutter. */
function trimmed(lines: Line[], from: number, to: number): [from: number, to: number] {
  const isGapAbove = (index: number): boolean => {
    const [above, line] = [lines[index - 1], lines[index]] as [Line, Line];
    return line.y - above.y > 2.4 * Math.max(line.size, above.size);
  };
  if (to - from < LEAST_LINES + 1) return [from, to];
  return [from === 0 && isGapAbove(1) ? 1 : from, to === lines.length && isGapAbove(to - 1) ? to - 1 : to];
}

function scoreOf(lines: Line[], x: number, rules: Rules): number {
  const before = lines.flatMap(({ spans }) => spans.findLast(({ right }) => right <= x) ?? []);
  const after = lines.flatMap(({ spans }) => spans.find(({ left }) => left >= x) ?? []);
  if (before.length === 0 || after.length === 0) return 0;
  const [first, second] = [proseLines(before), proseLines(after)];
  if (first + second === 0) return 0;
  // A table's rows are ruled across, and its cells are drawn row by row.
  if (lines.some((line, index) => index > 0 && isRuledBetween(lines[index - 1] as Line, line, x, rules))) return 0;
  const orders = [...before.map(({ order }) => [order, 0]), ...after.map(({ order }) => [order, 1])] as [
    number,
    number,
  ][];
  const sides = orders.sort(([one], [other]) => one - other).map(([, side]) => side);
  const crossings = sides.filter((side, index) => index > 0 && side !== sides[index - 1]).length;
  const isDrawnByColumn = crossings <= 1 + sides.length / 20 && [before, after].every((side) => side.some(isWordy));
  return isDrawnByColumn || Math.min(first, second) >= 2 * LEAST_LINES ? first + second : 0;
}

function bestCut(lines: Line[], spans: Span[], rules: Rules): Cut | undefined {
  let best: Cut | undefined;
  for (const x of gutterPlaces(spans)) {
    let start = 0;
    for (let index = 0; index <= lines.length; index++) {
      if (lines[index]?.spans.every(({ left, right, size }) => left >= x || right <= x - 0.2 * size)) continue;
      if (index - start >= LEAST_LINES) {
        const [from, to] = trimmed(lines, start, index);
        const score = scoreOf(lines.slice(from, to), x, rules);
        if (score > (best?.score ?? 0)) best = { from, to, x, score };
      }
      start = index + 1;
    }
  }
  return best;
}

/** Parts a page into regions of one column each, in reading order. A table is not cut. */
export function toRegions(spans: Span[], rules: Rules, depth = 0): Line[][] {
  if (spans.length === 0) return [];
  const lines = toLines(spans, rules);
  const cut = depth < MOST_DEPTH && bestCut(lines, spans, rules);
  if (!cut) return [lines];
  const spansOf = (from: number, to?: number): Span[] => lines.slice(from, to).flatMap((line) => line.spans);
  const beside = spansOf(cut.from, cut.to);
  const parts = [
    spansOf(0, cut.from),
    beside.filter(({ left }) => left < cut.x),
    beside.filter(({ left }) => left >= cut.x),
    spansOf(cut.to),
  ];
  return parts.flatMap((part) => toRegions(part, rules, depth + 1));
}
