import { copyJson, isJsonObject, type Json, type JsonObject } from '../json/json.ts';

const verdicts = new WeakMap<object, boolean>();

/** Whether there is a default in a part of a schema, or a reference that may lead to one. */
function leadsToDefault(schema: Json | undefined): boolean {
  if (typeof schema !== 'object' || schema === null) return false;
  return verdicts.getOrInsertComputed(schema, () => /"(default|\$ref|\$dynamicRef)":/.test(JSON.stringify(schema)));
}

/**
 * A value that `checkValue` may write a schema's defaults into, leaving the original as it is. What no default can
 * reach is not copied, so a large part is still recorded once.
 */
export function copyForDefaults(schema: Json | undefined, value: Json): Json {
  if (!isJsonObject(schema) || !leadsToDefault(schema)) return value;
  const { properties, items, default: _own, ...rest } = schema;
  if ('$ref' in rest || '$dynamicRef' in rest || Object.values(rest).some(leadsToDefault)) return copyJson(value);
  if (Array.isArray(value)) return leadsToDefault(items) ? value.map((item) => copyForDefaults(items, item)) : value;
  if (!isJsonObject(value) || !isJsonObject(properties)) return value;
  const copy: JsonObject = { ...value };
  for (const [name, field] of Object.entries(properties))
    if (Object.hasOwn(copy, name)) copy[name] = copyForDefaults(field, copy[name] as Json);
  return copy;
}
