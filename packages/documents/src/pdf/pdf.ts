import { writeTable } from '../markdown.ts';
import { pageMarker } from '../page-markers.ts';
import type { Reader } from '../reader.ts';
import { addTableOf } from '../tables/as-rows.ts';
import type { Block } from './layout.ts';
import { readPages } from './read-pages.ts';
import type { PdfTable } from './table-cells.ts';

function markdownOf(block: Block): string {
  if (typeof block === 'string') return block;
  return writeTable(block.hasHeader ? block.rows : [(block.rows[0] ?? []).map(() => ''), ...block.rows]);
}

/** The rows with which a page's first table goes on from the page before, if it does. */
function continuation({ rows, hasHeader }: PdfTable, earlier: string[][]): string[][] | undefined {
  if (rows[0]?.length !== earlier[0]?.length) return undefined;
  if (!hasHeader) return rows;
  return rows[0]?.join('|') === earlier[0]?.join('|') ? rows.slice(1) : undefined;
}

export const pdf: Reader = {
  async text({ bytes }, options, result) {
    const scans: number[] = [];
    let gap = '';
    result.add('text', '');
    const count = await readPages(bytes, options.pages, ({ number, blocks, isScan }) => {
      if (isScan) scans.push(number);
      const texts = isScan ? ['<!-- This page is a picture, with no text to read. -->'] : blocks.map(markdownOf);
      result.addText(gap + [pageMarker(number), ...texts].join('\n\n').toWellFormed());
      gap = '\n\n';
    });
    result.add('pages', count);
    if (scans.length > 0) result.add('pagesWithoutText', scans);
  },
  async rows({ bytes }, options, result) {
    const tables: { rows: string[][]; hasHeader: boolean; lastPage: number }[] = [];
    await readPages(bytes, options.pages, ({ number, blocks }) => {
      const open = tables.filter(({ lastPage }) => lastPage === number - 1);
      for (const table of blocks.filter((block) => typeof block !== 'string')) {
        const earlier = open.findLast(({ rows, lastPage }) => lastPage < number && continuation(table, rows));
        if (earlier) {
          earlier.rows.push(...(continuation(table, earlier.rows) ?? []));
          earlier.lastPage = number;
        } else tables.push({ ...table, lastPage: number });
      }
    });
    const named = tables.map(({ rows, hasHeader }) =>
      hasHeader ? rows : [(rows[0] ?? []).map((_, column) => `column_${column + 1}`), ...rows],
    );
    addTableOf(named, { ...options, headerRow: options.headerRow ?? 1 }, result);
  },
};
