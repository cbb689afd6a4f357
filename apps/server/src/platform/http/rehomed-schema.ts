import { isJsonObject, type Json, mapValues } from '@bridle/flow';

const holdsData = new Set(['const', 'default', 'enum', 'example', 'examples']);
const holdsNames = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);

/** A JSON Schema whose references to its own parts still hold once it stands at `home` in a document. */
export function rehomed(schema: Json, home: string): Json {
  const within = (part: Json): Json => rehomed(part, home);
  if (Array.isArray(schema)) return schema.map(within);
  if (!isJsonObject(schema)) return schema;
  return mapValues(schema, (value, key) => {
    if (key === '$ref' && typeof value === 'string') return value.replace(/^#(?=\/|$)/, home);
    if (holdsNames.has(key) && isJsonObject(value)) return mapValues(value, within);
    return holdsData.has(key) ? value : within(value);
  });
}
