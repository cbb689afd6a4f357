import { isFigure } from '../tables/header.ts';
import { BESIDE, type FoundTable, TIGHT } from './find-table.ts';
import {
  type Extent,
  extentOf,
  isRuledBetween,
  type Line,
  median,
  overlaps,
  type Rules,
  rulesThrough,
  type Span,
} from './geometry.ts';
import { joinLines } from './paragraphs.ts';

export interface PdfTable {
  rows: string[][];
  hasHeader: boolean;
}

/** One line of a table, with its spans by column. */
interface Row {
  line: Line;
  cells: Span[][];
}

/** A span that reaches over several columns is in the first, unless it is a figure that ends in the last. */
function columnOf(span: Span, columns: Extent[]): number {
  const found = isFigure(span.text)
    ? columns.findLastIndex((column) => overlaps(column, span))
    : columns.findIndex((column) => overlaps(column, span));
  return found >= 0
    ? found
    : Math.max(
        0,
        columns.findLastIndex(({ left }) => left < span.left),
      );
}

export function rowsOf({ lines, columns }: FoundTable): Row[] {
  return lines.map((line) => {
    const cells = columns.map((): Span[] => []);
    for (const span of line.spans) cells[columnOf(span, columns)]?.push(span);
    return { line, cells };
  });
}

/** A header may stand to the left of its numbers, or be centred over short texts, and so seem a column of its own. */
function withHeadersOverCells(table: FoundTable): FoundTable {
  const [header, ...body] = rowsOf(table) as [Row, ...Row[]];
  const kinds = table.columns.map((_, column) => {
    const hasBody = body.some(({ cells }) => cells[column]?.length);
    return header.cells[column]?.length ? (hasBody ? 'whole' : 'header') : 'body';
  });
  const columns = [...table.columns];
  const distance = (from: number): number =>
    (columns[from + 1]?.left ?? Infinity) - (columns[from]?.right ?? -Infinity);
  for (let column = 0; column < columns.length; column++) {
    if (kinds[column] !== 'header') continue;
    const [first] = [column - 1, column]
      .filter((from) => kinds[from] === 'body' || kinds[from + 1] === 'body')
      .sort((one, other) => distance(one) - distance(other));
    if (first === undefined) continue;
    columns.splice(first, 2, extentOf(columns.slice(first, first + 2)));
    kinds.splice(first, 2, 'whole');
    column = first;
  }
  return { lines: table.lines, columns };
}

function textOf(spans: Span[]): string {
  return spans.map(({ text }) => text).join(' ');
}

function figureColumns({ cells }: Row): number[] {
  return cells.flatMap((spans, column) => (isFigure(textOf(spans)) ? column : []));
}

function countFilled({ cells }: Row): number {
  return cells.filter((spans) => spans.length > 0).length;
}

/** Whether lines are several rows: two have figures in one column, or three are full. */
function areSeveralRows(rows: Row[]): boolean {
  const figures = rows.flatMap(figureColumns);
  const full = rows.filter((row) => countFilled(row) === row.cells.length);
  return (
    new Set(figures).size < figures.length ||
    (full.length > 2 && full.every(({ cells }) => /^\P{Ll}/u.test(textOf(cells[0] ?? []))))
  );
}

/** Whether a line only goes on with the cells of the lines above it, in a table whose rules do not say. */
function continues(row: Row, above: Row[], rowGap: number): boolean {
  const last = above.at(-1) as Row;
  const gap = row.line.y - last.line.y;
  if (gap > 1.15 * TIGHT * last.line.size || areSeveralRows([...above, row])) return false;
  // Cells that are centred beside one of two lines.
  if (gap < BESIDE * row.line.size) return true;
  const filled = row.cells.flatMap((spans, column) => (spans.length > 0 ? column : []));
  const isUnderText = filled.every((column) => above.some(({ cells }) => cells[column]?.length));
  if (gap < 0.8 * rowGap && (isUnderText || filled.length < row.cells.length)) return true;
  if (!isUnderText || figureColumns(row).length > 0 || filled.length >= Math.max(...above.map(countFilled)))
    return false;
  const [first] = row.line.spans as [Span];
  const isIndented = filled[0] !== 0 && (filled.length === 1 || /^\p{Ll}/u.test(first.text));
  return isIndented || /^[\p{Ll}(]/u.test(first.text) || row.line.size < 0.95 * last.line.size;
}

/** Gathers lines into rows: by the rules between them where there are enough, and otherwise by their spacing. */
function gather(rows: Row[], columns: Extent[], rules: Rules): Row[][] {
  const places = [columns[0], columns.at(-1)].map((column) => ((column?.left ?? 0) + (column?.right ?? 0)) / 2);
  const bands: Row[][] = [];
  for (const [index, row] of rows.entries()) {
    const above = rows[index - 1];
    if (above && !places.every((x) => isRuledBetween(above.line, row.line, x, rules))) bands.at(-1)?.push(row);
    else bands.push([row]);
  }
  const hasGrid = rulesThrough((rows[0] as Row).line, rules).length > 2;
  const isRuled = bands.length > (hasGrid ? 2 : 3) || (hasGrid && bands.length === 2 && rows.length < 6);
  const rowGap = median(
    rows
      .slice(1)
      .flatMap((row, index) =>
        row.cells[0]?.length && countFilled(row) > 1 ? row.line.y - (rows[index] as Row).line.y : [],
      ),
  );

  return bands.flatMap((band, index) => {
    const isHeader =
      index === 0 && bands.length > 1 && band.length < 4 && band.every((row) => figureColumns(row).length === 0);
    if ((isRuled || isHeader) && !areSeveralRows(band)) return [band];
    const groups: Row[][] = [];
    for (const row of band) {
      const above = groups.at(-1);
      if (above && continues(row, above, rowGap)) above.push(row);
      else groups.push([row]);
    }
    return groups;
  });
}

function hasHeader([first = [], second = []]: Row[][], [names = [], ...body]: string[][]): boolean {
  const isBold = (rows: Row[]): boolean => rows.every(({ line }) => line.spans.every((span) => span.isBold));
  if (body.length === 0 || names.some((name) => name.endsWith(':'))) return false;
  if (isBold(first) && !isBold(second)) return true;
  if (names.some((name) => isFigure(name) && !/^(19|20)\d\d$/.test(name))) return false;
  const isOverFigures = (column: number): boolean => body.every((cells) => !cells[column] || isFigure(cells[column]));
  return (
    names.length > 2 || (body.length > 1 && names.some((name, column) => !/\d/.test(name) && isOverFigures(column)))
  );
}

/** A change of type begins a line of its own, such as a note under an item's name. */
function cellText(lines: Span[][]): string {
  return lines.reduce((text, spans, index) => {
    const [above, first] = [lines[index - 1]?.[0], spans[0] as Span];
    const isNote = above && (first.size < 0.95 * above.size || (above.isBold && !first.isBold));
    return isNote ? `${text}\n${textOf(spans)}` : joinLines(text, textOf(spans));
  }, '');
}

export function readCells(found: FoundTable, rules: Rules): PdfTable {
  const table = withHeadersOverCells(found);
  const groups = gather(rowsOf(table), table.columns, rules);
  const rows = groups.map((group) =>
    table.columns.map((_, column) =>
      cellText(group.map(({ cells }) => cells[column] ?? []).filter((spans) => spans.length > 0)),
    ),
  );
  return { rows, hasHeader: hasHeader(groups, rows) };
}
