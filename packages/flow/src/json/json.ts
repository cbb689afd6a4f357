import { z } from 'zod';
import { ExactNumber } from './exact-number.ts';

export type Json = null | boolean | number | string | ExactNumber | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
export type JsonSchema = JsonObject;

/** Any JSON value, in a zod schema. What reaches zod was parsed from JSON, so it is not walked again. */
export const anyJson = z.unknown().nonoptional('Required') as unknown as z.ZodType<Json, Json>;
export const jsonObject = z.record(z.string(), anyJson);

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

export function isContainer(value: unknown): value is Json[] | JsonObject {
  return typeof value === 'object' && value !== null && !(value instanceof ExactNumber);
}

/** A value as it reads inside text: strings as they are, null as nothing, all else as JSON. */
export function asText(value: Json | undefined): string {
  if (typeof value === 'string') return value;
  return value === null || value === undefined ? '' : JSON.stringify(value);
}

/** Like `Array.map`, for an object. A key named `__proto__` stays a key. */
export function mapValues<From, To>(
  object: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** A list or an object with its items changed. If none changes it is not copied, so a run still records it once. */
export function mapChildren(value: Json, change: (item: Json, key: string | number) => Json): Json {
  if (Array.isArray(value)) {
    let list: Json[] | undefined;
    for (let index = 0; index < value.length; index++) {
      const item = change(value[index] as Json, index);
      if (item === value[index]) continue;
      list ??= [...value];
      list[index] = item;
    }
    return list ?? value;
  }
  if (!isJsonObject(value)) return value;
  let object: JsonObject | undefined;
  for (const key in value) {
    const item = change(value[key] as Json, key);
    if (item === value[key]) continue;
    object ??= { ...value };
    object[key] = item;
  }
  return object ?? value;
}

/** A value with its strings changed. What has no string that changes is not copied. */
export function mapStrings(value: Json, change: (text: string) => string): Json {
  const replace = (inner: Json): Json => (typeof inner === 'string' ? change(inner) : mapChildren(inner, replace));
  return replace(value);
}

/** A deep copy. `structuredClone` would lose exact numbers. */
export function copyJson(value: Json): Json {
  if (Array.isArray(value)) return value.map(copyJson);
  return isJsonObject(value) ? mapValues(value, copyJson) : value;
}
