import { Finder, type Match, type Span } from './finder.ts';
import { foldCase } from './fold.ts';

/** A way in which a secret may come back. */
export interface SpelledSecret {
  reference: string;
  form: string;
  /** For a short one, which must stand alone: what the text before it must end with. */
  follows?: RegExp;
}

type Direction = 1 | -1;

const LEAST_ANCHOR = 3;
/** So that the cost does not grow with the number of secrets. The search under layers of escapes has the rest too. */
const MOST_PER_ANCHOR = 32;
const LONGEST_ENTITY = 20;
const LONGEST_LABEL = 100;

const named: Record<string, string> = {
  ' ': '+',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
};

/** A character as URLs, JSON or HTML may write it. No encoder escapes ASCII's letters and digits. */
function spellingsOf(character: string): string[] {
  if (/[a-z\d]/i.test(character)) return [character];
  const bytes = Buffer.from(character).toString('hex');
  const units = character.split('').map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const escaped = [bytes.replace(/../g, '%25$&'), bytes.replace(/../g, '%$&'), units.join(''), `\\${character}`];
  return [character, ...escaped, named[character] ?? character];
}

/** Reads a text outward from a place as some characters, of which each may be escaped in its own way. */
class Reader {
  readonly #characters: { point: number | undefined; spellings: string[] }[];
  readonly #direction: Direction;

  constructor(text: string, direction: Direction) {
    const characters = [...text].map((each) => ({ point: each.codePointAt(0), spellings: spellingsOf(each) }));
    this.#characters = direction > 0 ? characters : characters.reverse();
    this.#direction = direction;
  }

  /** Where they may end, the farthest first. All readings go on together, since trying each in turn is exponential. */
  ends(text: string, from: number): number[] {
    const direction = this.#direction;
    const beside = (at: number, length: number): string =>
      direction > 0 ? text.slice(at, at + length) : text.slice(Math.max(0, at - length), at);
    const entity = direction > 0 ? /^&#(\d+|x[\da-f]+);/i : /&#(\d+|x[\da-f]+);$/i;
    let places = [from];
    for (const { point, spellings } of this.#characters) {
      const next: number[] = [];
      const reach = (place: number): unknown => next.includes(place) || next.push(place);
      for (const at of places) {
        for (const spelling of spellings)
          if (beside(at, spelling.length).toUpperCase() === spelling.toUpperCase()) reach(at + direction * spelling.length);
        const found = spellings.length > 1 && entity.exec(beside(at, LONGEST_ENTITY));
        if (found && Number(`0${found[1]}`) === point) reach(at + direction * found[0].length);
      }
      if (next.length === 0) return next;
      places = next;
    }
    return places.sort((a, b) => direction * (b - a));
  }
}

/** Given where its anchor stands in a text, where the secret does. */
function judgeOf({ form, follows }: SpelledSecret, anchor: string): (text: string, at: Span) => Span | undefined {
  const index = form.indexOf(anchor);
  let readers: [Reader, Reader] | undefined;
  return (text, at) => {
    readers ??= [new Reader(form.slice(0, index), -1), new Reader(form.slice(index + anchor.length), 1)];
    const end = readers[1].ends(text, at.end).find((place) => !follows || !/[a-z\d]/i.test(text.charAt(place)));
    if (end === undefined) return undefined;
    const start = readers[0]
      .ends(text, at.start)
      .find((place) => follows?.test(text.slice(Math.max(0, place - LONGEST_LABEL), place)) ?? true);
    return start === undefined ? undefined : { start, end };
  };
}

/**
 * Finds secrets in a text as it is written. Undoing its escapes first goes wrong where a stray `%` or backslash stands
 * before a secret, or the secret itself has one. The search is for an anchor, the longest run of letters and digits.
 */
export class SpelledSecrets {
  readonly #finder = new Finder(foldCase);
  readonly #counts = new Map<string, number>();
  /** Those whose anchor is too short for the finder. */
  readonly #others: { reference: string; starts: RegExp; judge: ReturnType<typeof judgeOf> }[] = [];

  add(secret: SpelledSecret): void {
    const { reference, form } = secret;
    const longest = form.split(/[^a-z\d]+/i).reduce((one, other) => (other.length > one.length ? other : one));
    const anchor = longest.length < LEAST_ANCHOR ? '' : longest;
    const key = anchor.toLowerCase();
    const count = this.#counts.get(key) ?? 0;
    if (count === MOST_PER_ANCHOR) return;
    this.#counts.set(key, count + 1);
    const judge = judgeOf(secret, anchor);
    if (anchor) this.#finder.add({ reference, key, form: String(count), accept: (at) => judge(at.text, at) });
    else this.#others.push({ reference, judge, starts: new RegExp(`[%\\\\&+]|${RegExp.escape(form.charAt(0))}`, 'gi') });
  }

  find(text: string): Match[] | undefined {
    let matches = this.#finder.find(text);
    for (const { reference, starts, judge } of this.#others) {
      for (const { index } of text.matchAll(starts)) {
        const span = judge(text, { start: index, end: index });
        if (!span) continue;
        matches ??= [];
        matches.push({ ...span, reference });
      }
    }
    return matches;
  }
}
