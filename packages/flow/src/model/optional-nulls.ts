import { isJsonObject, type Json, type JsonObject, type JsonSchema } from '../json/json.ts';
import { readPath } from '../json/paths.ts';

function referredTo({ $ref }: JsonObject, root: JsonSchema): Json | undefined {
  return typeof $ref === 'string' ? readPath(root, $ref.split('/').slice(1)) : undefined;
}

/** These schemas with those that they refer to or combine, each once. */
function expand(schemas: (Json | undefined)[], root: JsonSchema): JsonObject[] {
  const found = new Set(schemas.filter(isJsonObject));
  for (const schema of found) {
    const inner = [referredTo(schema, root), schema.allOf, schema.anyOf, schema.oneOf].flat();
    for (const part of inner.filter(isJsonObject)) found.add(part);
  }
  return [...found];
}

function takesNull(schema: Json | undefined, root: JsonSchema, verdicts = new Map<Json, boolean>()): boolean {
  if (!isJsonObject(schema)) return schema !== false;
  const known = verdicts.get(schema);
  if (known !== undefined) return known;
  // A schema may refer to itself.
  verdicts.set(schema, true);
  const takes = (inner: Json | undefined): boolean => takesNull(inner, root, verdicts);
  const { type = 'null', enum: values = [null], const: only = null, nullable, allOf = [], anyOf, oneOf } = schema;
  const verdict =
    (nullable === true || [type].flat().includes('null')) &&
    [values].flat().includes(null) &&
    only === null &&
    [referredTo(schema, root), allOf].flat().every(takes) &&
    [anyOf, oneOf].every((choices) => [choices].flat().some(takes));
  verdicts.set(schema, verdict);
  return verdict;
}

function drop(given: (Json | undefined)[], value: Json, root: JsonSchema): void {
  if (typeof value !== 'object') return;
  const schemas = expand(given, root);
  if (schemas.length === 0) return;
  if (Array.isArray(value)) {
    const items = schemas.map((schema) => schema.items);
    for (const item of value) drop(items, item, root);
  } else if (isJsonObject(value)) {
    for (const [name, field] of Object.entries(value)) {
      const own = schemas.map((schema) => readPath(schema, ['properties', name])).filter((part) => part !== undefined);
      if (field !== null) drop(own, field, root);
      else if (schemas.some(({ required }) => [required].flat().includes(name))) continue;
      else if (own.length > 0 && !own.some((schema) => takesNull(schema, root))) delete value[name];
    }
  }
}

/**
 * Models write `null` for an optional field that they mean to leave out. This removes each such field from a value,
 * unless the schema takes null there, where it may mean "clear this".
 */
export function dropOptionalNulls(schema: JsonSchema, value: Json): void {
  drop([schema], value, schema);
}
