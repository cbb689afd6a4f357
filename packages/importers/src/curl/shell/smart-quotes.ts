import { tryParseJson } from '@bridle/flow';
import type { Scanner } from './scanner.ts';

function isJson(text: string): boolean {
  return /^\s*[{[]\s*[[{"]/.test(text) && tryParseJson(text) !== undefined;
}

/** The editor that curled the outer quotes curled those of JSON too; those within its strings may be meant. */
function straightenJson(text: string): string {
  if (!/[“”„″]/.test(text) || isJson(text)) return text;
  const structural = text.replace(/[“”„″](?:(?<=[{[:,]\s{0,80}.)|(?=\s{0,80}[:,}\]]))/g, '"');
  return isJson(structural) ? structural : text;
}

/**
 * Reads text in typographic quotes, when they open here. `variable` reads one of the shell's variables, which only
 * double quotes expand. A curled quote within a word is an apostrophe.
 */
export function smartQuoted(scanner: Scanner, variable: (scanner: Scanner) => string | undefined): string | undefined {
  const start = scanner.at;
  const opening = scanner.take(/[“”„″‘]|(?<![\p{L}\p{N}])’/uy);
  if (!opening) return undefined;
  const single = '‘’'.includes(opening);
  const closing = single ? /[’‘'](?=[\s|;\\]|$)/y : /[”“″"](?=[\s|;=\\^`]|$)/y;
  const text = scanner.untilClosed(closing, start, () => {
    if (single) return scanner.take(/[^’‘']+/y) ?? scanner.next();
    if (scanner.take(/\\[”“″"]/y)) return '"';
    return scanner.take(/\\[\\$]/y)?.[1] ?? variable(scanner) ?? scanner.next();
  });
  return straightenJson(text);
}
