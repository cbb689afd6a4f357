import { unescapeOnce } from './escapes.ts';
import type { Span } from './finder.ts';
import { isLetterOrDigit } from './fold.ts';

/** How far around a match is looked at. */
const NEARBY = 100;

/** Scripts that put no space after a word. Korean joins its particles to one. */
export const unspaced = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const katakana = /[\p{sc=Kana}ー]/u;

/** What stands before and after a match, as it reads once its escapes are undone. */
export interface NearbyText {
  before: string;
  after: string;
}

export function nearbyText(text: string, { start, end }: Span): NearbyText {
  return {
    before: unescapeOnce(text.slice(Math.max(0, start - NEARBY), start)),
    after: unescapeOnce(text.slice(end, end + NEARBY)),
  };
}

/** Whether two neighbouring characters belong to one word or number. */
export function joins(left: string | undefined, right: string | undefined): boolean {
  if (!left || !right || !isLetterOrDigit(left) || !isLetterOrDigit(right)) return false;
  return (!unspaced.test(left) && !unspaced.test(right)) || (katakana.test(left) && katakana.test(right));
}

/** A text's last character, without the marks on it. */
export function lastCharacter(text: string): string | undefined {
  return /\P{M}(?=\p{M}*$)/u.exec(text.slice(-4))?.[0];
}

export function isInMailAddress({ before, after }: NearbyText): boolean {
  return /^[\w.+-]*@[a-z\d-]+\.[a-z\d]/i.test(after) || (before.includes('@') && /\w@[a-z\d.-]*$/i.test(before));
}

/** Whether it is in the middle of Base64, where a `+`, a `/` or a line's end is no edge of a word. */
export function isInEncodedFile({ before, after }: NearbyText): boolean {
  if (!/^[\w+/\r\n-]{2}/.test(after) && !/[\w+/\r\n-]{2}$/.test(before.slice(-2))) return false;
  return [/[^a-z\d+/\r\n]/i, /[^\w\r\n-]/].some((foreign) => {
    const run = `${before.split(foreign).at(-1)}${after.split(foreign, 1)[0]}`;
    if (run.length < NEARBY) return false;
    const share = (characters: RegExp): number => (run.match(characters)?.length ?? 0) / run.length;
    // Two in five of its characters are capitals, and one in 32 is a sign. Paths and lists are far from that.
    return share(/[A-Z]/g) > 0.2 && share(/[+/_-]/g) < 0.125 && share(/\n/g) < 0.03;
  });
}
