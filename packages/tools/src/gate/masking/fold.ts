/** What a search reads in place of one code point. It passes over those that give nothing. */
export type Fold = (point: number) => string;

const ignored = /[^\p{L}\p{Nd}\p{M}]|[\u0300-\u036f\p{Default_Ignorable_Code_Point}]/gu;
const letterOrDigit = /[\p{L}\p{Nd}\p{M}]/u;
const folded: (string | undefined)[] = new Array(0x10000);

function foldAnew(point: number): string {
  const character = String.fromCodePoint(point);
  if (!letterOrDigit.test(character)) return '';
  // By way of capitals, so that ß is ss, and both of Greek's small sigmas are one.
  return character.normalize('NFKD').toLowerCase().toUpperCase().toLowerCase().replace(ignored, '');
}

/** Keeps letters and digits alone, without their case, accents or width. */
export const foldLetters: Fold = (point) => {
  if (point > 0xffff) return foldAnew(point);
  folded[point] ??= foldAnew(point);
  return folded[point];
};

/** Keeps everything but case. A space is a plus, as in a form's encoding. */
export const foldCase: Fold = (point) => (point === 0x2b ? ' ' : String.fromCodePoint(point).toLowerCase());

export function foldText(text: string, fold: Fold = foldLetters): string {
  if (fold === foldLetters && !/\P{ASCII}/u.test(text)) return text.replace(/[^a-z\d]+/gi, '').toLowerCase();
  return Array.from(text, (character) => fold(character.codePointAt(0) as number)).join('');
}

export function isLetterOrDigit(character: string | undefined): boolean {
  return character !== undefined && character !== '' && foldLetters(character.codePointAt(0) as number) !== '';
}
