import { isFigure } from '../tables/header.ts';
import type { FoundTable } from './find-table.ts';
import type { Span } from './geometry.ts';
import { rowsOf } from './table-cells.ts';

/** Such as two addresses: each is drawn whole, and they differ in length or each has a heading. */
function textBlocks(table: FoundTable): Span[][] | undefined {
  const rows = rowsOf(table);
  const blocks = table.columns.map((_, column) => rows.flatMap(({ cells }) => cells[column] ?? []));
  const isDrawnWhole = blocks
    .slice(1)
    .every((block, index) => (blocks[index]?.at(-1)?.order ?? 0) < (block[0]?.order ?? 0));
  const isText = (block: Span[]): boolean =>
    block.filter(({ text }) => isFigure(text) || text.endsWith(':')).length < block.length / 2;
  const areUnlike =
    new Set(blocks.map(({ length }) => length)).size > 1 ||
    blocks.every(([first, second]) => first?.isBold && !second?.isBold);
  return blocks.length < 4 && isDrawnWhole && blocks.every(isText) && areUnlike ? blocks : undefined;
}

/** Such as an address beside labels and their values: it is drawn whole before them, or is not level with them. */
function labelledValues({ lines, columns }: FoundTable): Span[][] | undefined {
  const x = columns.at(-2)?.left ?? 0;
  const all = lines.flatMap(({ spans }) => spans);
  const [before, after] = [all.filter(({ left }) => left < x), all.filter(({ left }) => left >= x)];
  const pairs = lines.flatMap(({ spans }) => {
    const [label, value] = spans.filter(({ left }) => left >= x);
    return label && value ? { label, isLevel: spans.some(({ left, y }) => left < x && Math.abs(y - label.y) < 1) } : [];
  });
  if (before.length < 2 || pairs.length < 2 || pairs.some(({ label }) => isFigure(label.text))) return undefined;
  const start = after.reduce((first, { order }) => Math.min(first, order), Infinity);
  const isDrawnWhole = before.every(({ order }) => order < start);
  const hasColons = pairs.every(({ label }) => label.text.endsWith(':'));
  // A table may be drawn column by column.
  const isDrawnByRow = (after[1]?.order ?? 0) < (after[2]?.order ?? 0);
  const isLevel = pairs.every((pair) => pair.isLevel);
  return (hasColons ? isDrawnWhole || !isLevel : isDrawnWhole && isDrawnByRow) ? [before, after] : undefined;
}

/** The blocks of what looks like a table, if they only stand side by side. */
export function blocksSideBySide(table: FoundTable): Span[][] | undefined {
  return textBlocks(table) ?? labelledValues(table);
}
