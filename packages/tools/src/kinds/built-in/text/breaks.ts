import { floorBoundary } from './graphemes.ts';

/** The stretch in which a piece may end. */
export interface Span {
  /** Where the piece begins. */
  start: number;
  /** Where its new text begins, after any overlap. The piece must end later than this. */
  fresh: number;
  /** The furthest that it may reach. */
  limit: number;
}

/** Places to end a piece, best first. The piece ends where the match does. */
const breakPatterns = [
  /(?=\r?\n[ \t\r]*\n|\u2029)/g,
  /[.!?…।؟](?<!\b(?:Mrs?|Ms|Dr|Prof|St|vs|e\.g|i\.e)\.|(?:^|\n) {0,8}\d{1,3}\.)["'”’»)\]]{0,3}(?=\s)|[。！？][。！？」』”’）]{0,3}/g,
  /(?=\r?\n)/g,
];

/** Enough text past the limit to see the blank line that follows a full piece. */
const LOOKAHEAD = 16;

/** Enough text on each side of a place for a dictionary to find the word there. */
const WORD_CONTEXT = 24;

/** No-break spaces hold their words together. */
const breakingSpace = /[^\S\u00a0\u2007\u202f\ufeff]/;

let wordSegmenter: Intl.Segmenter | undefined;

export function isSpaceAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code < 127 ? code === 32 || (code >= 9 && code <= 13) : breakingSpace.test(text.charAt(index));
}

function lastMatchEnd(pattern: RegExp, window: string, most: number): number {
  let last = 0;
  for (const match of window.matchAll(pattern)) {
    const end = match.index + match[0].length;
    if (end > most) break;
    last = end;
  }
  return last;
}

/** The end of the span's last paragraph, or else of its last sentence, line or spaced word. */
export function naturalBreak(text: string, { start, fresh, limit }: Span): number | undefined {
  if (limit >= text.length) return text.length;
  const window = text.slice(fresh, limit + LOOKAHEAD);
  for (const pattern of breakPatterns) {
    const length = lastMatchEnd(pattern, window, limit - fresh);
    const end = length && floorBoundary(text, start, fresh + length);
    if (end > fresh) return end;
  }
  let space = limit;
  while (space > fresh && !isSpaceAt(text, space)) space--;
  const end = space > fresh ? floorBoundary(text, start, space) : fresh;
  return end > fresh ? end : undefined;
}

/** In a span with no spaces: the end of its last word, in a script that writes none, or else of its last character. */
export function forcedBreak(text: string, { start, fresh, limit }: Span): number | undefined {
  if (limit <= fresh) return undefined;
  wordSegmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const from = Math.max(fresh, limit - WORD_CONTEXT);
  const word = wordSegmenter.segment(text.slice(from, limit + WORD_CONTEXT)).containing(limit - from);
  const wordStart = word?.index ? floorBoundary(text, start, from + word.index) : fresh;
  const end = wordStart > fresh ? wordStart : floorBoundary(text, start, limit);
  return end > fresh ? end : undefined;
}
