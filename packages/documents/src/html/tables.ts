import type { DomElement } from './dom.ts';

/** Spans are written out as cells, so a page must not be able to multiply its size by them. */
const MAX_SPANNED_CELLS = 100_000;

function childrenNamed(element: DomElement, names: RegExp): DomElement[] {
  return element.children.filter(({ localName }) => names.test(localName));
}

function rowsOf(table: DomElement): DomElement[][] {
  return childrenNamed(table, /^(thead|tbody|tfoot|tr)$/)
    .flatMap((part) => (part.localName === 'tr' ? [part] : childrenNamed(part, /^tr$/)))
    .map((row) => childrenNamed(row, /^t[dh]$/))
    .filter((cells) => cells.length > 0);
}

/** Whether a table holds data, rather than laying out a page. */
export function isDataTable(table: DomElement): boolean {
  if (table.getAttribute('role') === 'presentation' || table.querySelector('table')) return false;
  if (table.querySelector('th')) return true;
  return rowsOf(table).some((cells) => cells.length > 1) && !table.querySelector('h1, h2, h3, pre, p ~ p ~ p');
}

function spanOf(cell: DomElement, name: string, most: number): number {
  return Math.min(most, Math.max(1, Number.parseInt(cell.getAttribute(name) ?? '', 10) || 1));
}

/** Puts each cell in its column. A short cell that spans rows is repeated in each, so that every row reads alone. */
export function gridOf(table: DomElement, textOf: (cell: DomElement) => string): string[][] {
  const rows = rowsOf(table);
  const grid = rows.map((): string[] => []);
  let spare = MAX_SPANNED_CELLS;
  rows.forEach((cells, row) => {
    let column = 0;
    for (const cell of cells) {
      while (grid[row]?.[column] !== undefined) column++;
      const text = textOf(cell);
      const width = spare > 0 ? spanOf(cell, 'colspan', 100) : 1;
      const height = spare > 0 ? spanOf(cell, 'rowspan', Math.min(1000, rows.length - row)) : 1;
      spare -= width * height - 1;
      grid.slice(row, row + height).forEach((line, down) => {
        for (let across = 0; across < width; across++) {
          line[column + across] = across === 0 && (down === 0 || text.length <= 100) ? text : '';
        }
      });
      column += width;
    }
  });
  return grid;
}

/** A table in GitHub's Markdown. One with no header row gets an empty one. */
export function markdownTable(table: DomElement, textOf: (cell: DomElement) => string): string {
  const rows = rowsOf(table);
  const grid = gridOf(table, (cell) =>
    textOf(cell)
      .trim()
      .replaceAll('|', '\\|')
      .split(/\n+/)
      .map((line) => line.trim())
      .join('<br>'),
  );
  const hasHeader = rows[0]?.every(
    (cell) => cell.localName === 'th' || cell.closest('thead') || cell.textContent.trim() === '',
  );
  const header = (hasHeader && grid.shift()) || [];
  const width = grid.reduce((widest, line) => Math.max(widest, line.length), header.length);
  const lines = [Array.from({ length: width }, (_, column) => header[column]), Array(width).fill('---'), ...grid];
  const caption = childrenNamed(table, /^caption$/).map((element) => `${textOf(element).trim()}\n\n`);
  return caption.join('') + lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
