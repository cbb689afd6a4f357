import { finalFailure } from '../error.ts';
import { isContainer, type Json } from '../json/json.ts';
import { limits } from '../limits.ts';

const knownSizes = new WeakMap<Json[], number>();

/** Fails when a template makes a value of so many characters. */
export function assertFits(characters: number): void {
  if (characters <= limits.valueCharacters) return;
  const detail = `It makes a value larger than the limit of ${limits.valueCharacters} characters`;
  throw finalFailure('value_too_large', detail);
}

/** The least that a value comes to as JSON, with each level indented by `indent`. */
export function sizeOf(value: Json | undefined, indent = 0, depth = 1): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length + 2 : 1;
  if (!isContainer(value)) return String(value).length;
  let size = 1;
  if (Array.isArray(value)) {
    const known = indent === 0 && knownSizes.get(value);
    if (known) return known;
    for (const item of value) size += 1 + indent * depth + sizeOf(item, indent, depth + 1);
  } else for (const key in value) size += key.length + 4 + indent * depth + sizeOf(value[key], indent, depth + 1);
  assertFits(size);
  return size;
}

/**
 * Joins lists. A list can hold itself many times over in little memory, and whatever walked it would then never end, so
 * its size is checked here, and remembered for the next item that a loop adds.
 */
export function joinLists(first: Json[], second: Json[]): Json[] {
  const size = sizeOf(first) + sizeOf(second) - 1;
  assertFits(size);
  const list = first.concat(second);
  knownSizes.set(list, size);
  return list;
}
