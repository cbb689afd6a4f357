import type { Json, JsonObject } from '../json/json.ts';

/** Assigns a field. A key named `__proto__` stays a key. */
export function setField(object: JsonObject, key: string, value: Json): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
