import { isJsonObject, type Json, type JsonSchema, readPath } from '@bridle/flow';
import { fitsTypes } from '../../../fits-types.ts';
import { json, jsonOrText } from '../panel/notations.ts';
import { objectOf, requiredOf } from '../panel/schema/schema-edits.ts';

/** The last test's input, with the sample's value for each field that has since changed its type or become required. */
export function refittedInput(remembered: string | null, sample: string, schema: JsonSchema | undefined): string {
  if (remembered === null || !schema) return remembered ?? sample;
  const value = jsonOrText.parse(remembered) ?? {};
  if (!isJsonObject(value)) return fitsTypes(value, schema) ? remembered : sample;
  const examples = objectOf(jsonOrText.parse(sample));
  const stale = Object.entries(examples).filter(([name]): boolean => {
    const field: Json | undefined = readPath(value, [name]);
    const fieldSchema = readPath(schema, ['properties', name]);
    return field === undefined ? requiredOf(schema).includes(name) : !fitsTypes(field, fieldSchema);
  });
  // A field that has become a file has no example.
  const kept = Object.entries(value).filter(
    ([name, field]) => name in examples || fitsTypes(field, readPath(schema, ['properties', name])),
  );
  const isSame = stale.length === 0 && kept.length === Object.keys(value).length;
  return isSame ? remembered : json.format(Object.fromEntries([...kept, ...stale]));
}
