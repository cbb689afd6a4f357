import { ExactDecimal, ExactInteger, isJsonObject, type Json, type JsonSchema } from '@bridle/flow';
import { pathKeys } from '@bridle/flow/credentials';

const count = /(?:^|_)(?:limit|count|page|offset|skip|qty|quantity|page_size|max_[a-z]+)$/;

/** Whether a name is clearly that of a count. */
export function namesCount(name: string): boolean {
  return count.test(pathKeys(name).join('_'));
}

function typeOf(value: Json, name: string): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  if (value instanceof ExactInteger) return 'integer';
  if (value instanceof ExactDecimal) return 'number';
  // A price of 20 in the example does not rule out 19.99.
  if (Number.isInteger(value) && (namesCount(name) || /(?:^|_)ids?$/.test(pathKeys(name).at(-1) ?? '')))
    return 'integer';
  return typeof value;
}

/** The schema that all of the examples fit. An object may have only the keys that they show. */
export function exampleSchema(examples: Json[], name: string): JsonSchema {
  const types = [...new Set(examples.map((example) => typeOf(example, name)))];
  if (types.join() === 'null') types.unshift('string');
  const schema: JsonSchema = { type: types.length === 1 ? (types[0] as string) : types };
  const items = examples.filter((example) => Array.isArray(example)).flat();
  if (items.length > 0) schema.items = exampleSchema(items, name);
  const objects = examples.filter(isJsonObject);
  const members = [...Map.groupBy(objects.flatMap(Object.entries), ([key]) => key as string)];
  if (members.length === 0) return schema;
  const properties = members.map(([key, entries]) => [
    key,
    exampleSchema(
      entries.map(([, value]) => value),
      key,
    ),
  ]);
  const required = members.filter(([, entries]) => entries.length === objects.length).map(([key]) => key);
  return { ...schema, properties: Object.fromEntries(properties), required, additionalProperties: false };
}
