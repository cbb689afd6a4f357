let segmenter: Intl.Segmenter | undefined;

/** Below this code point, only CR and LF join into one character. */
const FIRST_COMBINING = 0x300;

/** More code units than any character of a real script or emoji takes. */
export const LONGEST_GRAPHEME = 64;

/** The character around `index`. `from` is a known boundary: a segmenter's cost grows with the text that it is given. */
function graphemeAround(text: string, from: number, index: number): [start: number, end: number] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  const found = segmenter.segment(text.slice(from, index + LONGEST_GRAPHEME + 2)).containing(index - from);
  return found ? [from + found.index, from + found.index + found.segment.length] : [index, index];
}

function isPlainBoundary(text: string, from: number, index: number): boolean {
  if (index <= from || index >= text.length) return true;
  const before = text.charCodeAt(index - 1);
  return before < FIRST_COMBINING && before !== 13 && text.charCodeAt(index) < FIRST_COMBINING;
}

/** The last place at or before `index` that is not inside a character. */
export function floorBoundary(text: string, from: number, index: number): number {
  return isPlainBoundary(text, from, index) ? index : graphemeAround(text, from, index)[0];
}

/** The first place at or after `index` that is not inside a character. */
export function ceilBoundary(text: string, from: number, index: number): number {
  if (isPlainBoundary(text, from, index)) return index;
  const [start, end] = graphemeAround(text, from, index);
  return start === index ? index : end;
}
