import {
  type ApiParameter,
  asText,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  takesFiles,
} from '@bridle/flow';
import { typeOf } from '../typed-values.ts';

/** A copy with one key set, or without it. */
export function withKey(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  if (value !== undefined) return { ...object, [key]: value };
  return Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));
}

/** The object that a keyword holds, or an empty one. */
export function objectAt(schema: JsonSchema, keyword: string): JsonObject {
  return isJsonObject(schema[keyword]) ? schema[keyword] : {};
}

/** The list that a keyword holds, or an empty one. */
export function listAt(schema: JsonSchema, keyword: string): Json[] {
  return Array.isArray(schema[keyword]) ? schema[keyword] : [];
}

/** A schema of this type to start from. An object takes only the fields that it is given. */
export function schemaOfType(type: string): JsonSchema {
  if (type === 'file') return { type: 'object', format: 'file' };
  if (type === 'array') return { type, items: { type: 'string' } };
  if (type === 'object') return { type, properties: {}, additionalProperties: false };
  return type ? { type } : {};
}

function typeName(schema: JsonSchema): string {
  return schema.type === 'array' && takesFiles(schema) ? 'files' : typeOf(schema) || 'any';
}

/** Such as "integer, 1–5, optional". */
export function constraintsSummary({ schema, required }: ApiParameter): string {
  const least = schema.minimum ?? schema.minLength ?? schema.minItems;
  const most = schema.maximum ?? schema.maxLength ?? schema.maxItems;
  const bounds = [least !== undefined && `≥ ${asText(least)}`, most !== undefined && `≤ ${asText(most)}`];
  return [
    schema.enum ? `one of ${listAt(schema, 'enum').length}` : typeName(schema),
    ...(bounds.every(Boolean) ? [`${asText(least)}–${asText(most)}`] : bounds),
    schema.pattern && 'pattern',
    !required && 'optional',
  ]
    .filter(Boolean)
    .join(', ');
}
