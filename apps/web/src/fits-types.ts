import { asText, isFile, isFileSchema, isJsonObject, type Json, readPath } from '@bridle/flow';

function typesOf(value: Json): string[] {
  if (value === null) return ['null'];
  if (Array.isArray(value)) return ['array'];
  if (isJsonObject(value)) return ['object'];
  if (typeof value === 'string' || typeof value === 'boolean') return [typeof value];
  return asText(value).includes('.') ? ['number'] : ['number', 'integer'];
}

/** Whether a value, its items and its fields have the types that a JSON Schema declares. No other keyword is checked. */
export function fitsTypes(value: Json, schema: Json | undefined): boolean {
  if (!isJsonObject(schema)) return true;
  if (isFileSchema(schema)) return isFile(value);
  if (schema.type !== undefined && !typesOf(value).some((type) => [schema.type].flat().includes(type))) return false;
  if (Array.isArray(value)) return 'prefixItems' in schema || value.every((item) => fitsTypes(item, schema.items));
  const fields = isJsonObject(value) ? Object.entries(value) : [];
  return fields.every(([name, field]) => fitsTypes(field, readPath(schema, ['properties', name])));
}
