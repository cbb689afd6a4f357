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
/** How far apart a text is sampled at most, and at least for sampling to pay. */
const LONGEST_STRIDE = 16;
const SHORTEST_STRIDE = 4;
/** Any character that may fold to several, as ß does. A key is then shorter in the text than its length says. */
const mayExpand = /[^\0-\xde\xe0-\xff\u2000-\u206f]/;
/** The automaton is let go once it has about this many prefixes, and four for each pattern. */
const KEPT_PREFIXES = 5000;

function openingOf(first: number, second: number, third: number): number {
  return ((third < 128 ? first * 1369 : 0) + second * 37 + third) & (OPENINGS - 1);
}

function isSet(bits: readonly number[], index: number): boolean {
  return ((bits[index >> 4] as number) & (1 << (index & 15))) !== 0;
}

function set(bits: number[], index: number): void {
  (bits[index >> 4] as number) |= 1 << (index & 15);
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
  /** The same for each three characters in a row, as far into a key as the stride goes. */
  readonly #samples: number[] = new Array(OPENINGS / 16).fill(0);
  /** No key fits between two samples that are so far apart. */
  #stride = LONGEST_STRIDE;
  /** Where in the text its last folded characters stood, as a ring. */
  #places: number[] = [0, 0, 0, 0];

  constructor(fold: Fold) {
    this.#fold = fold;
  }

  add(pattern: Pattern): void {
    const { key } = pattern;
    const endingAt = (last: number): number =>
      openingOf(key.charCodeAt(last - 2) || 0, key.charCodeAt(last - 1), key.charCodeAt(last));
    set(this.#openings, endingAt(Math.min(OPENING, key.length) - 1));
    this.#stride = Math.min(this.#stride, key.length - OPENING + 1);
    for (let first = 0; first < this.#stride; first++) set(this.#samples, endingAt(first + OPENING - 1));
    while (this.#places.length < key.length) this.#places = this.#places.concat(this.#places);
    this.#root.add(pattern);
    this.#patterns.push(pattern);
  }

  /** The accepted occurrences, in the order of their ends. Of those that end together, the longest. */
  find(text: string): Match[] | undefined {
    const stretches = this.#stretchesIn(text);
    if (!stretches) return undefined;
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
    let stretch = 0;
    let until = 0;
    for (let at = 0; at < text.length; ) {
      if (at >= until && prefix.length < OPENING) {
        const { start, end } = stretches[stretch++] ?? { start: text.length, end: text.length };
        if (start > at) [at, prefix, first, second] = [start, root, 0, 0];
        until = end;
        continue;
      }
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

  /** The parts of a text in which the opening of a key may lie, going by samples. Most of a text is never read. */
  #stretchesIn(text: string): Span[] | undefined {
    const stride = this.#stride;
    if (stride < SHORTEST_STRIDE || mayExpand.test(text)) return [{ start: 0, end: text.length }];
    const fold = this.#fold;
    const { simple } = fold;
    let stretches: Span[] | undefined;
    for (let sample = stride - 1; sample < text.length; ) {
      const start = sample - stride + 1;
      let end = sample;
      let [first, second, third] = [0, 0, 0];
      sample += stride;
      while (first === 0) {
        if (end === text.length) return stretches;
        const code = text.charCodeAt(end++);
        const unit = simple[code] === NOT_SIMPLE ? fold.of(code).length : simple[code];
        if (unit === 0) continue;
        // A long gap is not sampled over and over.
        if (third === 0 && sample < end) sample = end;
        first = second;
        second = third;
        third = simple[code] as number;
      }
      if (!isSet(this.#samples, openingOf(first, second, third))) continue;
      const last = stretches?.at(-1);
      if (last && start <= last.end) last.end = end;
      else stretches = pushed(stretches, { start, end });
    }
    return stretches;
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
