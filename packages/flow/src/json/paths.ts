import { isJsonObject, type Json, type JsonObject } from './json.ts';

export type Path = readonly (string | number)[];

/** A path as people write it: `cases[0].when`. */
export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((part, index) => (typeof part === 'number' ? `[${part}]` : `${index ? '.' : ''}${String(part)}`))
    .join('');
}

/** The value at a path of object keys, or undefined. */
export function readPath(value: Json | undefined, path: readonly string[]): Json | undefined {
  let inner = value;
  for (const key of path) inner = isJsonObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined;
  return inner;
}

/** A copy with a value put at a path of object keys. */
export function writePath(object: JsonObject, [key, ...rest]: readonly string[], value: Json): JsonObject {
  if (key === undefined) return object;
  const inner = readPath(object, [key]);
  return { ...object, [key]: rest.length ? writePath(isJsonObject(inner) ? inner : {}, rest, value) : value };
}
