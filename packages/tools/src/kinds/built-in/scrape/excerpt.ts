import { ceilBoundary, floorBoundary } from '../text/graphemes.ts';

export interface Excerpt {
  text: string;
  /** Where the rest begins, or null at the end. */
  nextOffset: number | null;
}

/** A part of a long text that cuts no character. Following `nextOffset` gives the whole text, once. */
export function excerpt(whole: string, offset: number, maxCharacters: number = Infinity): Excerpt {
  const start = floorBoundary(whole, 0, Math.min(offset, whole.length));
  const fitting = floorBoundary(whole, start, Math.min(start + maxCharacters, whole.length));
  const end = fitting > start ? fitting : ceilBoundary(whole, start, start + 1);
  return { text: whole.slice(start, end), nextOffset: end < whole.length ? end : null };
}
