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
type Budget = { steps: number };

const LEAST_ANCHOR = 3;
/** So that the cost does not grow with the number of secrets. The search under layers of escapes has the rest too. */
const MOST_PER_ANCHOR = 32;
/** For each character of a text. Only a secret that repeats itself over and over, in a text that does too, needs more. */
const STEPS = 8;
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

const asciiSpellings = Array.from({ length: 128 }, (_, code) => spellingsOf(String.fromCharCode(code)));
const entityAfter = /^&#(\d+|x[\da-f]+);/i;
const entityBefore = /&#(\d+|x[\da-f]+);$/i;

/**
 * Reads a text outward from a place as some characters, of which each may be escaped in its own way, and says where they
 * may end, the farthest first. All readings go on together, since trying each in turn is exponential.
 */
function endsOf(characters: string[], text: string, from: number, direction: Direction, budget: Budget): number[] {
  const beside = (at: number, length: number): string =>
    direction > 0 ? text.slice(at, at + length) : text.slice(Math.max(0, at - length), at);
  let places = [from];
  for (let index = 0; index < characters.length && places.length > 0; index++) {
    budget.steps -= places.length;
    if (budget.steps < 0) return [];
    const character = characters.at(direction > 0 ? index : -1 - index) as string;
    const point = character.codePointAt(0) as number;
    const spellings = asciiSpellings[point] ?? spellingsOf(character);
    const next = new Set<number>();
    for (const at of places) {
      for (const spelling of spellings)
        if (beside(at, spelling.length).toUpperCase() === spelling.toUpperCase())
          next.add(at + direction * spelling.length);
      const entity =
        spellings.length > 1 && (direction > 0 ? entityAfter : entityBefore).exec(beside(at, LONGEST_ENTITY));
      if (entity && Number(`0${entity[1]}`) === point) next.add(at + direction * entity[0].length);
    }
    places = [...next];
  }
  return places.sort((a, b) => direction * (b - a));
}

type Judge = (text: string, at: Span) => Span | undefined;

/** Given where its anchor stands in a text, where the secret does. */
function judgeOf({ form, follows }: SpelledSecret, anchor: string, budget: Budget): Judge {
  const index = form.indexOf(anchor);
  let before: string[] | undefined;
  let after: string[] | undefined;
  return (text, at) => {
    before ??= [...form.slice(0, index)];
    after ??= [...form.slice(index + anchor.length)];
    const end = endsOf(after, text, at.end, 1, budget).find(
      (place) => !follows || !/[a-z\d]/i.test(text.charAt(place)),
    );
    if (end === undefined) return undefined;
    const start = endsOf(before, text, at.start, -1, budget).find(
      (place) => follows?.test(text.slice(Math.max(0, place - LONGEST_LABEL), place)) ?? true,
    );
    return start === undefined ? undefined : { start, end };
  };
}

/**
 * Finds secrets in a text as it is written. Undoing its escapes first goes wrong where a stray `%` or backslash stands
 * before a secret, or the secret itself has one. The search is for an anchor, the longest run of letters and digits.
 */
export class SpelledSecrets {
  readonly #finder = new Finder(foldCase);
  readonly #budget: Budget = { steps: 0 };
  readonly #counts = new Map<string, number>();
  /** Those whose anchor is too short for the finder. */
  readonly #others: { reference: string; starts: RegExp; judge: Judge }[] = [];

  add(secret: SpelledSecret): void {
    const { reference, form } = secret;
    const longest = form.split(/[^a-z\d]+/i).reduce((one, other) => (other.length > one.length ? other : one));
    const anchor = longest.length < LEAST_ANCHOR ? '' : longest;
    const key = anchor.toLowerCase();
    const count = this.#counts.get(key) ?? 0;
    if (count === MOST_PER_ANCHOR) return;
    this.#counts.set(key, count + 1);
    const judge = judgeOf(secret, anchor, this.#budget);
    if (anchor) this.#finder.add({ reference, key, form: String(count), accept: (at) => judge(at.text, at) });
    else
      this.#others.push({ reference, judge, starts: new RegExp(`[%\\\\&+]|${RegExp.escape(form.charAt(0))}`, 'gi') });
  }

  find(text: string): Match[] | undefined {
    this.#budget.steps = STEPS * text.length;
    let matches = this.#finder.find(text);
    for (const { reference, starts, judge } of this.#others) {
      for (const { index } of text.matchAll(starts)) {
        if (this.#budget.steps < 0) return matches;
        const span = judge(text, { start: index, end: index });
        if (!span) continue;
        matches ??= [];
        matches.push({ ...span, reference });
      }
    }
    return matches;
  }
}
