import { isJsonObject, type Json, type JsonSchema } from '@bridle/flow';

const strictKeywords = new Set([
  '$schema',
  'type',
  'title',
  'description',
  'enum',
  'items',
  'properties',
  'required',
  'additionalProperties',
]);

function isClosed(schema: Json | undefined): boolean {
  if (!isJsonObject(schema) || !schema.type) return false;
  if (!Object.keys(schema).every((keyword) => strictKeywords.has(keyword))) return false;
  const { type, items, properties, required, additionalProperties } = schema;
  const types = [type].flat();
  if (types.includes('array') && !isClosed(items)) return false;
  if (!types.includes('object')) return true;
  if (additionalProperties !== false || !isJsonObject(properties) || !Array.isArray(required)) return false;
  const requiredNames = new Set(required);
  return Object.entries(properties).every(([name, property]) => requiredNames.has(name) && isClosed(property));
}

/** Whether vendors' strict modes take a schema as it is: closed objects, all fields required, only plain keywords. */
export function isStrictSchema(schema: JsonSchema): boolean {
  return schema.type === 'object' && isClosed(schema);
}
