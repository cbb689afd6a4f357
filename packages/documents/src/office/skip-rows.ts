import type { Parser } from 'saxen';
import { isFilled } from '../tables/header.ts';
import type { RowList } from '../tables/row-list.ts';

const ROW_END = '</row>';
/** A cell's attributes, and the start of its plain value or text. */
const cellWithValue = /<c( [^<>]*)?>(?:<v>|<is><t>)([^\s<&_]+)/;

function isSurelyFilled(row: string, texts: string[]): boolean {
  const [, attributes = '', value] = cellWithValue.exec(row) ?? [];
  return value !== undefined && (!/ t=["']s["']/.test(attributes) || isFilled(texts[Number(value)]));
}

/** Counts the rows before `offset` without parsing them, which is several times quicker. The parser gets all else. */
export function skipRows(chunk: string, list: RowList, texts: string[], parser: Parser): void {
  let start = 0;
  for (let end = chunk.indexOf(ROW_END); end >= 0 && list.isSkipping; end = chunk.indexOf(ROW_END, start)) {
    const row = chunk.slice(start, end + ROW_END.length);
    // The first may have begun in the chunk before.
    if (start > 0 && isSurelyFilled(row, texts)) list.skip();
    else parser.write(row);
    start += row.length;
  }
  parser.write(chunk.slice(start));
}
