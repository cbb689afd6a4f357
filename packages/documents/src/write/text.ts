import { parseForeignJson, refusal } from '@bridle/flow';
import { neutraliseFormulas } from './csv-formulas.ts';
import type { Extension } from './file-types.ts';

/** What is saved of a text. Throws if nothing can be. */
export function checkedText(text: string, extension: Extension): string {
  if (text.includes('\0') || !text.isWellFormed()) {
    throw refusal('invalid_arguments', 'The content is not text: it has a NUL or half of a surrogate pair.');
  }
  if (extension === 'csv') return neutraliseFormulas(text);
  if (extension !== 'json') return text;
  parseForeignJson(text, 'The content');
  // Many parsers fail on a byte order mark.
  return text.replace(/^\uFEFF/, '');
}
