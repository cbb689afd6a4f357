import { isFigure } from '../tables/header.ts';
import {
  type Box,
  type Extent,
  extentOf,
  type Line,
  overlaps,
  type Rules,
  rulesThrough,
  type Span,
} from './geometry.ts';

/** Lines whose spans stand in columns. */
export interface FoundTable {
  lines: Line[];
  columns: Extent[];
}

/** Distances between baselines, in ems: of the lines of one cell, of rows, and of rows that are surely in line. */
export const TIGHT = 1.55;
const LOOSE = 3.2;
const LOOSEST = 5;
/** A line that is this near stands beside the last, and not under it. */
export const BESIDE = 0.9;

function withSpans(columns: Extent[], spans: Span[]): Extent[] {
  const merged: Extent[] = [];
  for (const { left, right } of [...columns, ...spans].sort((first, second) => first.left - second.left)) {
    const last = merged.at(-1);
    if (last && left < last.right) last.right = Math.max(last.right, right);
    else merged.push({ left, right });
  }
  return merged;
}

function isAligned(span: Span, other: Extent): boolean {
  const near = 0.3 * span.size;
  const [left, right] = [span.left - other.left, span.right - other.right];
  return Math.abs(left) < near || Math.abs(right) < near || Math.abs(left + right) < near;
}

/** The two outer borders of a grid that this line is in. A frame around the page has no rule inside it. */
function gridAround(line: Line, rules: Rules): Box[] {
  const borders = rulesThrough(line, rules).sort((first, second) => first.left - second.left);
  const inner =
    borders.find(({ left }) => left > line.left && left < line.right) ?? (line.spans.length === 1 && borders[1]);
  if (!inner || borders.length < 3) return [];
  const tops = borders.filter(({ top }) => Math.abs(top - inner.top) < 3 * line.size);
  return tops.length >= 3 ? [tops[0] as Box, tops.at(-1) as Box] : [];
}

type Fit = 'fits' | 'spans columns' | 'ends';

function fitOf(line: Line, { lines, columns }: FoundTable): Fit {
  const last = lines.at(-1) as Line;
  const gap = (line.y - last.y) / Math.max(line.size, last.size);
  const under = line.spans.map((span) => columns.filter((column) => overlaps(column, span)));
  const bridges = under.some((found) => found.length > 1);
  const isBold = line.spans.every((span) => span.isBold);
  const [first] = line.spans as [Span];

  if (line.spans.length === 1) {
    const isHeading =
      line.size > 1.15 * last.size || (isBold && gap > 1.7 && !(last.spans[0]?.isBold && under[0]?.[0] === columns[0]));
    if (gap > LOOSE || isHeading || (under[0]?.length === 0 && gap > BESIDE)) return 'ends';
    if (!bridges) return 'fits';
    // A note under a row, as opposed to the paragraph after the table.
    const isNote = line.size < 0.95 * last.size || first.left > (columns[0] as Extent).right;
    return gap < 1.8 && isNote && lines.length > 1 ? 'spans columns' : 'ends';
  }

  const recent = lines.slice(-4).flatMap(({ spans }) => spans);
  const aligned = line.spans.filter((span) => recent.some((other) => isAligned(span, other))).length;
  const endsInFigure = isFigure(line.spans.at(-1)?.text) && under.at(-1)?.[0] === columns.at(-1);
  const isNewHeader =
    isBold &&
    lines.length > 1 &&
    gap > TIGHT &&
    !line.spans.some(({ text }) => isFigure(text)) &&
    !last.spans.every((span) => span.isBold);
  if (gap > (aligned >= 3 || (endsInFigure && columns.length > 2) ? LOOSEST : LOOSE) || isNewHeader) return 'ends';
  const sharesColumn = under.some(([column], index) => column && under[index + 1]?.includes(column));
  if (bridges || sharesColumn) {
    const isTotal = endsInFigure && line.spans.length < columns.length;
    return lines.length > 1 && (isTotal || aligned >= Math.max(2, line.spans.length - 1)) ? 'spans columns' : 'ends';
  }
  const inColumns = under.filter((found) => found.length > 0).length;
  const isUnderHeader = columns.length > 2 && (endsInFigure || line.spans.length === columns.length);
  return inColumns >= 2 || gap < BESIDE || (inColumns === 1 && (lines.length > 1 || isUnderHeader)) || lines.length > 2
    ? 'fits'
    : 'ends';
}

/** Wide spaces in two lines of prose or mathematics may fall under each other by chance. */
function isConvincing({ lines, columns }: FoundTable): boolean {
  const rows = lines.filter(({ spans }) => spans.length > 1);
  const [first] = rows;
  if (!first || rows.length < 2 || columns.length < 2) return false;
  const widest = Math.max(...columns.slice(1).map(({ left }, index) => left - (columns[index] as Extent).right));
  const hasContent = rows.some(
    ({ spans }) => spans.filter(({ text }) => /[\p{L}\p{N}]{2}|^\d$/u.test(text)).length > 1,
  );
  return hasContent && widest > (rows.length > 3 ? 0.45 : 1) * first.size;
}

/** The table that begins at a line, if one does. */
export function findTable(lines: Line[], start: number, rules: Rules): FoundTable | undefined {
  const first = lines[start] as Line;
  const grid = gridAround(first, rules);
  if (first.spans.length < 2 && grid.length === 0) return undefined;
  const table = { lines: [first], columns: withSpans([], first.spans) };
  const isInGrid = (line: Line): boolean =>
    grid.length > 0 && grid.every(({ bottom }) => bottom > line.y - 0.1 * line.size);
  // What follows the last sure row is kept only if another comes.
  let sure = { count: 1, columns: table.columns };

  for (let line = lines[start + 1]; line; line = lines[start + table.lines.length]) {
    const last = table.lines.at(-1) as Line;
    const widened = withSpans(table.columns, line.spans);
    const { columns } = table;
    const bridges = line.spans.some((span) => columns.filter((column) => overlaps(column, span)).length > 1);
    const fit = isInGrid(line) ? (bridges ? 'spans columns' : 'fits') : fitOf(line, table);
    // Totals may stand under a grid, but nothing else there is part of it.
    const isPastGrid =
      grid.length > 0 && !isInGrid(line) && !(line.spans.length > 1 && isFigure(line.spans.at(-1)?.text));
    if (fit === 'ends' || isPastGrid || table.lines.length - sure.count > 8) break;
    if (fit === 'fits') table.columns = widened;
    table.lines.push(line);
    const continuesCell = sure.count === table.lines.length - 1 && line.y - last.y < TIGHT * last.size;
    if (line.spans.length > 1 || isInGrid(line) || continuesCell)
      sure = { count: table.lines.length, columns: table.columns };
  }

  const found = { lines: table.lines.slice(0, sure.count), columns: sure.columns };
  if (grid.length === 0) return isConvincing(found) ? found : undefined;
  const ruled = { lines: found.lines, columns: ruledColumns(found, rules) };
  return found.lines.length > 1 && found.lines.some(({ spans }) => spans.length > 1) && ruled.columns.length > 1
    ? ruled
    : undefined;
}

/** A grid's columns. Where some rules are left out, those that the text shows are kept too. */
function ruledColumns({ lines, columns }: FoundTable, rules: Rules): Extent[] {
  const spans = lines.flatMap((line) => line.spans);
  const places = [...new Set(lines.flatMap((line) => rulesThrough(line, rules).map(({ left }) => Math.round(left))))];
  const edges = [-Infinity, ...places.sort((first, second) => first - second), Infinity];
  return edges.slice(1).flatMap((right, index) => {
    const left = edges[index] as number;
    const inside = new Set(spans.filter((span) => span.left > left - 1.5 && span.right < right + 1.5));
    if (inside.size === 0) return [];
    const shared = lines.filter((line) => line.spans.filter((span) => inside.has(span)).length > 1);
    if (shared.length < 2) return [extentOf([...inside])];
    const shown = columns.filter((column) => column.left > left - 1.5 && column.right < right + 1.5);
    return shown.length > 1
      ? shown
      : withSpans(
          [],
          shared.flatMap((line) => line.spans.filter((span) => inside.has(span))),
        );
  });
}
