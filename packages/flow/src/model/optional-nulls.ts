import { isJsonObject, type Json, type JsonObject, type JsonSchema } from '../json/json.ts';
import { readPath } from '../json/paths.ts';

/** A schema with those that it refers to or combines, each once. */
function expand(schema: Json | undefined, root: JsonSchema, found = new Set<JsonObject>()): Set<JsonObject> {
  if (!isJsonObject(schema) || found.has(schema)) return found;
  found.add(schema);
  const { $ref, allOf, anyOf, oneOf } = schema;
  const target = typeof $ref === 'string' ? readPath(root, $ref.split('/').slice(1)) : undefined;
  for (const inner of [target, allOf, anyOf, oneOf].flat()) expand(inner, root, found);
  return found;
}

/** Whether a schema says what its value is, and null is not among what it names. */
function rulesOutNull(schemas: JsonObject[]): boolean {
  const named = schemas.flatMap(({ type, enum: values, const: only, nullable }) => [
    ...[type ?? []].flat().map((name) => (name === 'null' ? null : name)),
    ...[values ?? [], only === undefined ? [] : [only], nullable === true ? [null] : []].flat(),
  ]);
  return named.length > 0 && !named.includes(null);
}

function drop(schemas: JsonObject[], value: Json, root: JsonSchema): void {
  const inside = (path: string[]): JsonObject[] =>
    schemas.flatMap((schema) => [...expand(readPath(schema, path), root)]);
  if (Array.isArray(value)) {
    const items = inside(['items']);
    for (const item of items.length > 0 ? value : []) drop(items, item, root);
  } else if (isJsonObject(value)) {
    for (const [name, field] of Object.entries(value)) {
      if (typeof field !== 'object') continue;
      const own = [...new Set(inside(['properties', name]))];
      const isRequired = schemas.some(({ required }) => Array.isArray(required) && required.includes(name));
      if (field !== null) drop(own, field, root);
      else if (!isRequired && rulesOutNull(own)) delete value[name];
    }
  }
}

/**
 * Models write `null` for an optional field that they mean to leave out. This removes each such field from a value,
 * unless the schema takes null there, where it may mean "clear this".
 */
export function dropOptionalNulls(schema: JsonSchema, value: Json): void {
  drop([...expand(schema, schema)], value, schema);
}
