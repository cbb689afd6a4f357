import { toRegions } from './columns.ts';
import { findTable } from './find-table.ts';
import { type Extent, extentOf, type Line, type Rules, type Span } from './geometry.ts';
import { joinLines, toParagraphs } from './paragraphs.ts';
import { isMostlyRightToLeft } from './right-to-left.ts';
import { blocksSideBySide } from './side-by-side.ts';
import { toLines } from './spans.ts';
import { type PdfTable, readCells } from './table-cells.ts';

/** A paragraph in Markdown, or a table. */
export type Block = string | PdfTable;

function mirrored<Item extends Extent>(item: Item): Item {
  return { ...item, left: -item.right, right: -item.left };
}

function blocksOf(lines: Line[], edge: number, rules: Rules, bodySize: number): Block[] {
  const blocks: Block[][] = [];
  let proseStart = 0;
  for (let index = 0; index < lines.length; index++) {
    const table = findTable(lines, index, rules);
    if (!table) continue;
    blocks.push(toParagraphs(lines.slice(proseStart, index), edge, bodySize));
    const apart = blocksSideBySide(table)?.flatMap((spans) => blocksOf(toLines(spans, rules), edge, rules, bodySize));
    blocks.push(apart ?? [readCells(table, rules)]);
    proseStart = index + table.lines.length;
    index = proseStart - 1;
  }
  return [...blocks.flat(), ...toParagraphs(lines.slice(proseStart), edge, bodySize)];
}

/** A page's spans as paragraphs and tables, in reading order. */
export function layOut(spans: Span[], rules: Rules, bodySize: number): Block[] {
  // In a mirror, a right-to-left page has its first column on the left like any other.
  const page = isMostlyRightToLeft(spans)
    ? {
        spans: spans.map((span) => ({ ...mirrored(span), isMirrored: true })),
        rules: { horizontal: rules.horizontal.map(mirrored), vertical: rules.vertical.map(mirrored) },
      }
    : { spans, rules };
  const blocks: Block[] = [];
  for (const lines of toRegions(page.spans, page.rules)) {
    const region = blocksOf(lines, extentOf(lines).right, page.rules, bodySize);
    const [last, first] = [blocks.at(-1), region[0]];
    // A sentence goes on at the top of the next column.
    if (
      typeof last === 'string' &&
      typeof first === 'string' &&
      /^[^#].{40,}[\p{L},-]$/su.test(last) &&
      /^\p{Ll}/u.test(first)
    ) {
      region[0] = joinLines(blocks.pop() as string, first);
    }
    for (const block of region) blocks.push(block);
  }
  return blocks;
}
