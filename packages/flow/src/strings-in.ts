import { isJsonObject, type Json } from './json/json.ts';
import type { Path } from './json/paths.ts';

/** Every string in a value, with its place. */
export function* stringsIn(value: Json, path: Path = []): Generator<[Path, string]> {
  if (typeof value === 'string') yield [path, value];
  else if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* stringsIn(item, [...path, index]);
  else if (isJsonObject(value)) for (const [key, item] of Object.entries(value)) yield* stringsIn(item, [...path, key]);
}
