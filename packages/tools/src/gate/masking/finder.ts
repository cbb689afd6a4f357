import { type Fold, NOT_SIMPLE } from './fold.ts';

/** A part of a text. */
export interface Span {
  start: number;
  end: number;
}

/** A place where a text reads as a pattern's key. */
export interface Occurrence extends Span {
  text: string;
  /** Where in the text the last so many characters of the key begin. */
  startOfLast(length: number): number;
}

export interface Pattern {
  /** Folded. It has three characters or more, or two of which the last is not ASCII. */
  key: string;
  /** Its key keeps more than letters and digits. */
  isLiteral?: true;
  reference: string;
  /** Of patterns with one key and one form, the first is enough. */
  form: string;
  /** What is to be masked of an occurrence, if it counts. */
  accept(occurrence: Occurrence): Span | undefined;
}

export type Match = Span & { reference: string };

/** How many characters decide whether a key may begin at a place. */
const OPENING = 3;
const OPENINGS = 4096;
/** The automaton is let go once it has about this many prefixes, and four for each pattern. */
const KEPT_PREFIXES = 5000;

function openingOf(first: number, second: number, third: number): number {
  return ((third < 128 ? first * 1369 : 0) + second * 37 + third) & (OPENINGS - 1);
}

function isSet(bits: readonly number[], index: number): boolean {
  return ((bits[index >> 4] as number) & (1 << (index & 15))) !== 0;
}

/** Most lists are never needed, so one is made with its first item. */
function pushed<Item>(list: Item[] | undefined, item: Item): Item[] {
  list?.push(item);
  return list ?? [item];
}

/** The patterns whose keys begin alike. */
class Prefix {
  readonly length: number;
  readonly unit: number;
  /** The patterns whose key this is. */
  patterns: Pattern[] | undefined;
  /** The longest prefix that this one ends with, and the longest of those that is a whole key. */
  fallback: Prefix | undefined;
  shorterKey: Prefix | undefined;
  /** How many patterns there were when those two were worked out. */
  linkedAt = 0;
  /** Longer patterns, which no text has led to yet. */
  #waiting: Pattern[] | undefined;
  #first: Prefix | undefined;
  #others: Map<number, Prefix> | undefined;

  constructor(length: number, unit: number) {
    this.length = length;
    this.unit = unit;
  }

  add(pattern: Pattern): void {
    if (pattern.key.length > this.length) this.#waiting = pushed(this.#waiting, pattern);
    else if (!this.patterns?.some(({ form }) => form === pattern.form)) this.patterns = pushed(this.patterns, pattern);
  }

  followedBy(unit: number): Prefix | undefined {
    if (this.#waiting) {
      for (const pattern of this.#waiting) this.#grow(pattern.key.charCodeAt(this.length)).add(pattern);
      this.#waiting = undefined;
    }
    return this.#first?.unit === unit ? this.#first : this.#others?.get(unit);
  }

  #grow(unit: number): Prefix {
    this.#first ??= new Prefix(this.length + 1, unit);
    if (this.#first.unit === unit) return this.#first;
    this.#others ??= new Map();
    return this.#others.getOrInsertComputed(unit, () => new Prefix(this.length + 1, unit));
  }
}

/**
 * Finds any number of keys in one pass over a text (Aho-Corasick). The automaton is built only as far as texts lead
 * into it, so adding a pattern costs nothing more, and a run may add some with every call.
 */
export class Finder {
  readonly #fold: Fold;
  readonly #patterns: Pattern[] = [];
  #root = new Prefix(0, 0);
  /** How many prefixes have been linked since the root was made. */
  #links = 0;
  /** A bit for each opening that some key has. Most of a text has none, and never enters the automaton. */
  readonly #openings: number[] = new Array(OPENINGS / 16).fill(0);
  /** Where in the text its last folded characters stood, as a ring. */
  #places: number[] = [0, 0, 0, 0];

  constructor(fold: Fold) {
    this.#fold = fold;
  }

  add(pattern: Pattern): void {
    const { key } = pattern;
    const last = Math.min(OPENING, key.length) - 1;
    const opening = openingOf(key.charCodeAt(last - 2) || 0, key.charCodeAt(last - 1), key.charCodeAt(last));
    (this.#openings[opening >> 4] as number) |= 1 << (opening & 15);
    while (this.#places.length < key.length) this.#places = this.#places.concat(this.#places);
    this.#root.add(pattern);
    this.#patterns.push(pattern);
  }

  /** The accepted occurrences, in the order of their ends. Of those that end together, the longest. */
  find(text: string): Match[] | undefined {
    if (this.#links > KEPT_PREFIXES + 4 * this.#patterns.length) this.#startAfresh();
    const fold = this.#fold;
    const { simple } = fold;
    const root = this.#root;
    const places = this.#places;
    const openings = this.#openings;
    const ring = places.length - 1;
    let matches: Match[] | undefined;
    let prefix = root;
    let read = 0;
    let first = 0;
    let second = 0;
    for (let at = 0; at < text.length; ) {
      // The common case, kept short: a character that neither begins a key nor goes on with one.
      const only = simple[text.charCodeAt(at)] as number;
      if (only === 0) {
        at++;
        continue;
      }
      if (only !== NOT_SIMPLE && prefix === root && !isSet(openings, openingOf(first, second, only))) {
        places[read++ & ring] = at++;
        first = second;
        second = only;
        continue;
      }
      const start = at;
      const point = text.codePointAt(at) as number;
      at += point > 0xffff ? 2 : 1;
      const units = fold.of(point);
      if (units.length === 0) continue;
      for (let index = 0; index < units.length; index++) {
        const unit = units.charCodeAt(index);
        places[read++ & ring] = start;
        if (prefix.length >= OPENING) prefix = this.#next(prefix, unit);
        else if (!isSet(openings, openingOf(first, second, unit))) prefix = root;
        else prefix = this.#next(this.#next(this.#next(root, first), second), unit);
        first = second;
        second = unit;
      }
      const match = (prefix.patterns || prefix.shorterKey) && this.#accepted(prefix, text, at, read);
      if (!match) continue;
      const last = matches?.at(-1);
      // Every character of "aaaa…" may end a match.
      if (last?.reference !== match.reference || match.start >= last.end || match.start < last.start)
        matches = pushed(matches, match);
      else last.end = Math.max(last.end, match.end);
    }
    return matches;
  }

  /** Each value that came back has left a prefix for each of its characters, which a long run would pile up. */
  #startAfresh(): void {
    this.#root = new Prefix(0, 0);
    this.#links = 0;
    for (const pattern of this.#patterns) this.#root.add(pattern);
  }

  #accepted(prefix: Prefix, text: string, end: number, read: number): Match | undefined {
    const places = this.#places;
    const startOfLast = (length: number): number => places[(read - length) & (places.length - 1)] as number;
    for (let found: Prefix | undefined = prefix; found; found = found.shorterKey) {
      let widest: Match | undefined;
      for (const pattern of found.patterns ?? []) {
        const span = pattern.accept({ text, start: startOfLast(found.length), end, startOfLast });
        if (span && (!widest || span.end - span.start > widest.end - widest.start))
          widest = { start: span.start, end: span.end, reference: pattern.reference };
      }
      if (widest) return widest;
    }
    return undefined;
  }

  /** The longest prefix that the text ends with after one more character, linked to all the shorter ones. */
  #next(from: Prefix, unit: number): Prefix {
    let linked = this.#root;
    let unlinked: Prefix[] | undefined;
    for (let prefix: Prefix | undefined = from; prefix; prefix = prefix.fallback) {
      const longer = prefix.followedBy(unit);
      if (longer?.linkedAt === this.#patterns.length) {
        linked = longer;
        break;
      }
      if (longer) unlinked = pushed(unlinked, longer);
    }
    for (let prefix = unlinked?.pop(); prefix; prefix = unlinked?.pop()) {
      prefix.fallback = linked;
      prefix.shorterKey = linked.patterns ? linked : linked.shorterKey;
      prefix.linkedAt = this.#patterns.length;
      linked = prefix;
      this.#links++;
    }
    return linked;
  }
}
