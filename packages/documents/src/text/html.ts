import { checkMarkupSize } from '../failures.ts';
import { htmlTables, htmlToMarkdown } from '../html/whole-document.ts';
import type { DocumentSource, ReadOptions } from '../options.ts';
import { giveText, type Reader } from '../reader.ts';
import { addTableOf } from '../tables/as-rows.ts';
import { decodeText } from './decode.ts';

function markupOf(source: DocumentSource, options: ReadOptions): string {
  checkMarkupSize(source.bytes.length, 'The HTML');
  return decodeText(source, options, 'text/html');
}

export const html: Reader = {
  text: (source, options, result) => giveText(result, htmlToMarkdown(markupOf(source, options))),
  rows: (source, options, result) => addTableOf(htmlTables(markupOf(source, options)), options, result),
};
