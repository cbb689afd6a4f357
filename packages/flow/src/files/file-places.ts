import { isContainer, isJsonObject, type Json, type JsonObject, type JsonSchema, mapChildren } from '../json/json.ts';
import { isFileSchema } from './file-value.ts';

const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

function referredTo(root: JsonSchema, reference: Json | undefined): Json | undefined {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
  const step = (inner: Json | undefined, key: string): Json | undefined => (inner as JsonObject | undefined)?.[key];
  return reference.split('/').slice(1).reduce(step, root);
}

/** Schemas with all their alternatives, and all that they refer to. */
function schemaForms(root: JsonSchema, schemas: (Json | undefined)[]): JsonSchema[] {
  const forms = new Set(schemas.filter(isJsonObject));
  for (const { anyOf, oneOf, allOf, $ref } of forms)
    for (const each of [...[anyOf, oneOf, allOf].flatMap(listOf), referredTo(root, $ref)])
      if (isJsonObject(each)) forms.add(each);
  return [...forms];
}

function childSchema(schema: JsonSchema, key: string | number): Json | undefined {
  if (typeof key === 'number') return listOf(schema.prefixItems)[key] ?? schema.items;
  const { properties } = schema;
  return isJsonObject(properties) && Object.hasOwn(properties, key) ? properties[key] : schema.additionalProperties;
}

/** Whether a schema has a place for a file at any depth. */
export function mentionsFiles(schema: Json | undefined): boolean {
  return isContainer(schema) && (isFileSchema(schema) || Object.values(schema).some(mentionsFiles));
}

/** Every call of an agent's asks this of its tool's schema. */
const mentioning = new WeakMap<JsonSchema, boolean>();

/** A value in which each object or text that stands where its schema takes a file is replaced, unless `replace` gives nothing. */
export function mapFilePlaces(
  root: JsonSchema,
  whole: Json,
  replace: (given: JsonObject | string) => Json | undefined,
): Json {
  function walk(schemas: (Json | undefined)[], value: Json): Json {
    const forms = isContainer(value) || typeof value === 'string' ? schemaForms(root, schemas) : [];
    if (forms.length === 0) return value;
    const isName = typeof value === 'string' && !forms.some(({ type }) => [type].flat().includes('string'));
    const replaced = (isName || isJsonObject(value)) && forms.some(isFileSchema) ? replace(value) : undefined;
    const inside = (key: string | number): (Json | undefined)[] => forms.map((form) => childSchema(form, key));
    return replaced ?? mapChildren(value, (item, key) => walk(inside(key), item));
  }
  return mentioning.getOrInsertComputed(root, mentionsFiles) ? walk([root], whole) : whole;
}
