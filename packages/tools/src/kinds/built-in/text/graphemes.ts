let segmenter: Intl.Segmenter | undefined;

/** More code units than any character of a real script or emoji takes. */
export const LONGEST_GRAPHEME = 64;

/** The character around `index`. `from` is a known boundary: a segmenter's cost grows with the text that it is given. */
function graphemeAround(text: string, from: number, index: number): [start: number, end: number] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  const found = segmenter.segment(text.slice(from, index + LONGEST_GRAPHEME + 2)).containing(index - from);
  return found ? [from + found.index, from + found.index + found.segment.length] : [index, index];
}

/** Latin, Greek, Cyrillic and Han letters never join each other, so most places need no segmenter. */
function standsAlone(code: number): boolean {
  return code < 0x300 ? code !== 13 : (code >= 0x370 && code < 0x483) || (code >= 0x4e00 && code <= 0x9fff);
}

function isPlainBoundary(text: string, from: number, index: number): boolean {
  if (index <= from || index >= text.length) return true;
  return standsAlone(text.charCodeAt(index - 1)) && standsAlone(text.charCodeAt(index));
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
