import type { Path } from '../json/paths.ts';
import { limits } from '../limits.ts';
import { type Holder, type Repeat, replaceAt, type WithRepeats } from './repeat.ts';

/** A record with its repeats taken out. */
export interface Found<Whole> {
  written: WithRepeats<Whole>;
  /** The least that the values which were taken out come to as JSON. */
  savedCharacters: number;
  /** Lets later records repeat this one. One that is refused is not kept. */
  keep(): void;
}

/** One record's walk. */
interface Search {
  name: Path;
  path: (string | number)[];
  repeats: Repeat[];
  savedCharacters: number;
  isKept: boolean;
}

/** A large value, and where it was first seen. */
interface Part {
  value: unknown;
  of: Path;
  characters: number;
  search: Search;
}

/** Under a longer key, a path could cost more than it saves. */
const LONGEST_KEY = 100;
const TEXTS_PER_SAMPLE = 8;

/** History masks credentials by where they stand, so what stands there is neither taken out nor pointed to. */
function isKeptInPlace(key: string, value: unknown): boolean {
  return (
    key.length > LONGEST_KEY ||
    key === 'headers' ||
    ((key === 'url' || key === 'arguments') && typeof value === 'string')
  );
}

/** V8 hashes a long string by its length alone, so a map of the strings themselves would compare them all. */
function sampleOf(text: string): string {
  const middle = text.length >> 1;
  return `${text.length} ${text.slice(0, 32)}${text.slice(middle, middle + 32)}${text.slice(-32)}`;
}

/**
 * Finds, in one record after another, the large values that an earlier place has: the very same list or object, or an
 * equal text. It walks only what is new. A value must not change once it has been seen.
 */
export class RepeatFinder {
  readonly #containers = new Map<unknown, Part>();
  readonly #texts = new Map<string, Part[]>();

  /** `name` is what the paths into this record begin with. */
  find<Whole extends object>(record: Whole, name: Path): Found<Whole> {
    const search: Search = { name, path: [], repeats: [], savedCharacters: 0, isKept: false };
    this.#walk(record, search, 0);
    const { repeats, savedCharacters } = search;
    const keep = (): void => {
      search.isKept = true;
    };
    if (repeats.length === 0) return { written: record, savedCharacters, keep };
    const written = { ...record, repeats };
    const copies = new Set();
    for (const { at } of repeats) replaceAt(written as Holder, at, null, copies);
    return { written, savedCharacters, keep };
  }

  /** Gives the least that a container comes to as JSON. Escapes and digits would take too long to count. */
  #walk(container: object, search: Search, depth: number): number {
    let characters = 1;
    if (Array.isArray(container)) {
      for (let index = 0; index < container.length && characters <= limits.valueCharacters; index++)
        characters += 1 + this.#visit(container[index], index, search, depth);
      return characters;
    }
    for (const key in container) {
      const value = (container as Holder)[key];
      if (value === undefined) continue;
      const size = isKeptInPlace(key, value) ? JSON.stringify(value).length : this.#visit(value, key, search, depth);
      characters += key.length + 4 + size;
    }
    return characters;
  }

  #visit(value: unknown, key: string | number, search: Search, depth: number): number {
    const isText = typeof value === 'string';
    if (isText && value.length < limits.repeatedCharacters) return value.length + 2;
    if (!isText && (typeof value !== 'object' || value === null)) return 1;
    search.path[depth] = key;
    const alike = isText ? this.#texts.getOrInsertComputed(sampleOf(value), () => []) : undefined;
    const known = alike ? alike.findLast((part) => part.value === value) : this.#containers.get(value);
    if (known && (known.search.isKept || known.search === search)) {
      search.repeats.push({ at: search.path.slice(0, depth + 1), of: known.of });
      search.savedCharacters += known.characters;
      return known.characters;
    }
    const characters = isText ? value.length + 2 : this.#walk(value as object, search, depth + 1);
    if (characters < limits.repeatedCharacters) return characters;
    const part = { value, of: [...search.name, ...search.path.slice(0, depth + 1)], characters, search };
    if (!alike) this.#containers.set(value, part);
    else if (alike.push(part) > TEXTS_PER_SAMPLE) alike.shift();
    return characters;
  }
}
