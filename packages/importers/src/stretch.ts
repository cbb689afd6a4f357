/** A part of a text. */
export interface Stretch {
  start: number;
  end: number;
}

/** Where a global pattern matches in a text. */
export function stretchesOf(text: string, pattern: RegExp): Stretch[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));
}
