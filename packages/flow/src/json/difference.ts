import { isJsonObject, type Json } from './json.ts';
import { formatPath, type Path, readPath } from './paths.ts';

const SHOWN_CHARACTERS = 200;

/** A value as JSON, cut short for a message. */
export function briefJson(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

/** Where two values first part, in words. Undefined if they are the same, whatever the order of their keys. */
export function firstDifference(expected: Json | undefined, actual: Json | undefined, path: Path): string | undefined {
  if (Array.isArray(expected) && Array.isArray(actual)) {
    const indexes = (expected.length > actual.length ? expected : actual).keys();
    return indexes.map((index) => firstDifference(expected[index], actual[index], [...path, index])).find(Boolean);
  }
  if (isJsonObject(expected) && isJsonObject(actual)) {
    const keys = Object.keys({ ...expected, ...actual }).values();
    return keys
      .map((key) => firstDifference(readPath(expected, [key]), readPath(actual, [key]), [...path, key]))
      .find(Boolean);
  }
  if (JSON.stringify(expected) === JSON.stringify(actual)) return undefined;
  return `${formatPath(path)} is ${briefJson(actual)}, not ${briefJson(expected)}.`;
}

/** Whether two values are the same as JSON, whatever the order of their keys. */
export function isSameJson(a: unknown, b: unknown): boolean {
  return a === b || firstDifference(a as Json, b as Json, []) === undefined;
}

/** A replacer with which `JSON.stringify` writes the same text whatever the order of a value's keys. */
export function sortingKeys(_key: string, value: unknown): unknown {
  const isPlain = isJsonObject(value) && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
