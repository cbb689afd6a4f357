/** Keeps a document's text from becoming a tag, a heading or a page's marker. Other marks are left as they were typed. */
export function escapeText(text: string): string {
  return text.replace(/<(?=[a-z/!?])|^#(?=#*\s)/gim, '\\$&');
}

/** What would end a cell or begin a tag. */
const structure = /<(?=[a-z/!?])|\||\\(?=[|<\\])/gi;
/** Also what would make a link, an image or emphasis. */
const anyMark = /[\\<|[\]*`~]|\b_|_\b|&(?=#?\w+;)/g;

export function tableRow(cells: readonly string[], escaped = structure): string {
  return `| ${cells.map((cell) => cell.replace(escaped, '\\$&').replace(/\r\n?|\n/g, '<br>')).join(' | ')} |`;
}

export function tableHead(names: readonly string[], escaped = structure): string {
  return `${tableRow(names, escaped)}\n${tableRow(names.map(() => '---'))}`;
}

/** A table in GitHub's Markdown, whose first row is its header. */
export function writeTable([header = [], ...rows]: readonly string[][], escaped = structure): string {
  return [tableHead(header, escaped), ...rows.map((cells) => tableRow(cells, escaped))].join('\n');
}

/** The same for a file that will be rendered, in which each cell must show as it was typed. */
export function writeLiteralTable(rows: readonly string[][]): string {
  return writeTable(rows, anyMark);
}
