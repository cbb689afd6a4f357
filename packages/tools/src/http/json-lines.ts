import { BridleError, type Json, parseForeignJson } from '@bridle/flow';

/** The value on each line that is not blank. A JSON text sequence's record separators are passed over. */
export function* jsonLines(text: string): Generator<Json> {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it is the record separator
  for (const { 0: line, index } of text.matchAll(/[^\s\x1e][^\r\n]*/g)) {
    try {
      yield parseForeignJson(line, 'of the body');
    } catch (error) {
      if (!(error instanceof BridleError)) throw error;
      const number = text.slice(0, index).split(/\r\n?|\n/).length;
      const remedy = /^[{[]\s*$/.test(line) ? ' In JSON lines, each value is whole on one line.' : '';
      throw error.with({}, `Line ${number} ${error.message.replace(' line 1 ', ' ')}${remedy}`);
    }
  }
}

/** Whether a text begins with a whole object on one line, and another on the next. */
export function looksLikeJsonLines(text: string): boolean {
  return /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(text);
}
