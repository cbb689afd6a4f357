import { ESCAPE_DEPTH, unescapeOnce } from './escapes.ts';
import type { Occurrence, Pattern, Span } from './finder.ts';
import { foldCase, foldText, isLetterOrDigit } from './fold.ts';
import { isDigitsAlone, plainNumber, significantDigits } from './numerals.ts';
import type { SpelledSecret } from './spelled-secrets.ts';
import { joins, unspaced } from './token-edges.ts';
import { tokenJudge } from './tokens.ts';

/** A secret of this length is looked for anywhere, and any value of this length in its encodings too. */
export const LONG = 8;
/** With so many of a secret's letters and digits in a row, it does not matter what stands between them. */
const UNMISTAKABLE_SECRET = 16;
const LEAST_LETTERS = 3;
const LEAST_DIGITS = 5;
const PIECE = 200;
/** As long as a stored field can be. */
const LONGEST_ENCODED = 10_000;

type Judge = Pattern['accept'];

/** A value, parted into what stands before its first letter or digit, what stands after its last, and the rest. */
interface Parts {
  lead: string[];
  core: string;
  trail: string[];
}

function partsOf(value: string): Parts {
  const characters = [...value];
  const first = characters.findIndex(isLetterOrDigit);
  const end = characters.findLastIndex(isLetterOrDigit) + 1;
  return {
    lead: characters.slice(0, first),
    core: characters.slice(first, end).join(''),
    trail: characters.slice(end),
  };
}

/** What forms, and Base64 for URLs, write in place of a sign. */
const swapped: Record<string, string> = { ' ': '+', '+': '-', '/': '_' };

/** The same for texts that differ only in case and in those signs. */
function loosely(text: string): string {
  return text.toLowerCase().replace(/[+-]/g, ' ').replaceAll('_', '/');
}

/** A span with as much of the value's outer punctuation as the text has. */
function widened(text: string, span: Span, { lead, trail }: Parts): Span {
  let { start, end } = span;
  const has = (sign: string, at: number): boolean =>
    at >= 0 && (text.startsWith(sign, at) || (sign in swapped && text[at] === swapped[sign]));
  for (const sign of lead.toReversed()) {
    if (!has(sign, start - sign.length)) break;
    start -= sign.length;
  }
  for (const sign of trail) {
    if (!has(sign, end)) break;
    end += sign.length;
  }
  return { start, end };
}

/** Most patterns never occur, so its judge is made when one does. */
class JudgedPattern implements Pattern {
  readonly reference: string;
  readonly form: string;
  readonly key: string;
  readonly #makeJudge: (form: string, length: number) => Judge;
  #judge: Judge | undefined;

  constructor(reference: string, form: string, key: string, makeJudge: (form: string, length: number) => Judge) {
    this.reference = reference;
    this.form = form;
    this.key = key;
    this.#makeJudge = makeJudge;
  }

  accept(occurrence: Occurrence): Span | undefined {
    this.#judge ??= this.#makeJudge(this.form, this.key.length);
    return this.#judge(occurrence);
  }
}

function asToken(value: string, length: number): Judge {
  const parts = partsOf(value);
  const judge = tokenJudge(parts.core, length);
  return (occurrence) => {
    const span = judge(occurrence);
    return span && widened(occurrence.text, span, parts);
  };
}

function anywhere(value: string, length: number): Judge {
  const parts = partsOf(value);
  if (length >= UNMISTAKABLE_SECRET) return (occurrence) => widened(occurrence.text, occurrence, parts);
  // "changeme" is not in "exchange method".
  const token = length >= LONG ? asToken(value, length) : undefined;
  return (occurrence) => {
    const span = widened(occurrence.text, occurrence, parts);
    return loosely(occurrence.text.slice(span.start, span.end)) === loosely(value) ? span : token?.(occurrence);
  };
}

/** A value that holds what looks like an escape is changed with the text in which it is looked for. */
function readings(value: string): string[] {
  const all = [value];
  for (let depth = 0; depth < ESCAPE_DEPTH; depth++) all.push(unescapeOnce(all[depth] as string));
  return [...new Set(all)];
}

function encodings(value: string): string[] {
  const bytes = Buffer.from(value);
  return value.length < LONG ? [] : [bytes.toString('hex'), bytes.toString('base64')];
}

/** The characters that a value fixes in the Base64 of any longer text, at each of the three alignments. */
function base64Parts(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
}

/** Finds a text as it is, in any case. */
export function literalPattern(reference: string, text: string): Pattern {
  return { reference, form: '', key: foldText(text, foldCase), isLiteral: true, accept: (occurrence) => occurrence };
}

/** A long text is known by each of its pieces, since a reply may have only a part of it. The last takes the rest. */
function pieces(text: string): string[] {
  if (text.length < 2 * PIECE) return [text];
  const all = text.match(new RegExp(`.{1,${PIECE}}`, 'gsu')) as string[];
  return [...all.slice(0, -2), all.slice(-2).join('')];
}

function patternsAnywhere(reference: string, forms: readonly string[]): Pattern[] {
  return [...new Set(forms.flatMap(pieces))].flatMap((form) => {
    const key = foldText(form);
    if (form.length < LONG / 2) return [];
    if (key.length < LEAST_LETTERS) return literalPattern(reference, form);
    return new JudgedPattern(reference, form, key, anywhere);
  });
}

/** Whether it would turn up in ordinary data by chance. */
function isCommonplace(form: string, key: string): boolean {
  if (/^\d*$/.test(key)) return key.length < LEAST_DIGITS;
  if (key.length === 2) return ![...key].every((character) => unspaced.test(character));
  return key.length < LEAST_LETTERS || /^(?:true|false|null)$/i.test(form);
}

function spellings(value: string): string[] {
  if (!isDigitsAlone(value)) return [...new Set([plainNumber(value), ...readings(value)])];
  const digits = significantDigits(value);
  // As it is stored, too: its zeros may be what makes it long enough.
  return (digits[0] as string).length < LEAST_DIGITS || /[^\d+]/.test(value) ? [value, ...digits] : digits;
}

function tokenPatterns(reference: string, forms: readonly string[]): Pattern[] {
  return forms.flatMap((form) => {
    const key = foldText(form);
    return isCommonplace(form, key) ? [] : new JudgedPattern(reference, form, key, asToken);
  });
}

/** A short secret may be "admin", so it must be distinctive to be looked for without its name. */
function isDistinctive(value: string): boolean {
  return value.length >= 6 && /[a-z]/i.test(value) && /[^a-z ]/i.test(value);
}

/** Finds a secret anywhere, plain or encoded. A short one must stand alone. */
export function secretPatterns(reference: string, value: string): Pattern[] {
  if (value.length >= LONG)
    return patternsAnywhere(reference, [...readings(value), ...encodings(value), ...base64Parts(value)]);
  return isDistinctive(value) ? tokenPatterns(reference, [value]) : [];
}

/** No letter or digit comes before, except as the end of an escape. */
const WORD_START = String.raw`(?:^|[^a-z\d]|%[\da-f]{2}|\\[nrt])`;
const wordStart = new RegExp(`${WORD_START}$`, 'i');

function stemOf(label: string): string {
  return label.replace(/(?<=.)[_-]?id$/i, '');
}

/** A long secret's forms that have something to escape, or a short one where any sign ends it: `app:pass12@db.test`. */
export function spelledForms(reference: string, value: string, label: string): SpelledSecret[] {
  if (value.length < LONG) {
    const name = `${RegExp.escape(stemOf(label))}(?:s|[_-]?id)?(?:[=/]|%3D|%2F)`;
    const follows = isDistinctive(value) ? wordStart : new RegExp(`${WORD_START}${name}$`, 'i');
    return [{ reference, form: value, follows }];
  }
  const encoded = [Buffer.from(value).toString('base64'), ...base64Parts(value)];
  const forms = [value, ...encoded, ...encoded.map((form) => form.replaceAll('+', '-').replaceAll('/', '_'))];
  return [...new Set(forms.flatMap(pieces))].flatMap((form) => (/[^a-z\d]/i.test(form) ? { reference, form } : []));
}

/** Finds a customer's value where it is a whole token, plain or encoded. */
export function customerPatterns(reference: string, value: string): Pattern[] {
  // Neither a long text nor a row of signs is ever a part of a word.
  const isNoWord = value.length >= 2 * PIECE || (value.length >= LONG && foldText(value).length < LEAST_LETTERS);
  return [
    ...(isNoWord && !isDigitsAlone(value)
      ? patternsAnywhere(reference, readings(value))
      : tokenPatterns(reference, spellings(value))),
    ...tokenPatterns(reference, value.length <= LONGEST_ENCODED ? encodings(value) : []),
  ];
}

/** Finds a short value after its name, as URLs and printed data have it: `customers/42`, `'pin': '7731'`. */
export function labelledPatterns(reference: string, value: string, label: string): Pattern[] {
  const stem = foldText(stemOf(label));
  const assigns = /^\d+$/.test(value) ? /^(?:["']? ?[=:/] ?["']?| #?)$/ : /^["']? ?[=:/] ?["']?$/;
  const names = { [stem]: assigns, [`${stem}id`]: assigns, [`${stem}s`]: /^[=/]$/ };
  return [...new Set([value, plainNumber(value)])].flatMap((form) => {
    const key = foldText(form);
    if (!stem || !key) return [];
    const after = (separator: RegExp) => (): Judge => {
      const token = asToken(form, key.length);
      return (occurrence: Occurrence) => {
        const { text, start, startOfLast } = occurrence;
        const span = joins(text[start - 1], text[start])
          ? undefined
          : token({ ...occurrence, start: startOfLast(key.length) });
        return span && separator.test(text.slice(startOfLast(key.length + 1) + 1, span.start)) ? span : undefined;
      };
    };
    return Object.entries(names).flatMap(([name, separator]) =>
      name.length + key.length < LEAST_LETTERS
        ? []
        : new JudgedPattern(reference, `${name}=${form}`, name + key, after(separator)),
    );
  });
}
