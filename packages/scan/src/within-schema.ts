import { asText, isJsonObject, type Json, type JsonSchema, mapValues, readPath } from '@bridle/flow';
import { listOf, narrowed, objectOf, partOf, trusted, type Value } from './value.ts';

const narrowFormats = new Set(['date', 'time', 'date-time', 'duration', 'uuid']);
const patternWithHost = /^\^https?\??:(?:\\?\/){2}(?:[\w-]|\\\.)+\\?\/(?![?*{])[^|]*$/;

/** Whether all that a pattern matches is one word: it is anchored, and nothing in it stands for a space. */
function matchesOneWord(pattern: string): boolean {
  if (!/^\^.*[^\\]\$$/.test(pattern) || /\\[sSWDpPxunt]|\[\^|\s/.test(pattern)) return false;
  const outsideClasses = pattern.replace(/\\./g, 'x').replace(/\[[^\][]*\]/g, 'x');
  return !outsideClasses.includes('.') && !outsideClasses.replace(/\([^()]*\)/g, 'x').includes('|');
}

function scalarWithin(value: Value, types: Json[], { format, pattern }: JsonSchema): Value {
  if (types.every((type) => type === 'boolean')) return trusted;
  if (types.every((type) => type === 'number' || type === 'integer')) return narrowed(value);
  if (!types.every((type) => type === 'string')) return value;
  const isWord = narrowFormats.has(asText(format)) || matchesOneWord(asText(pattern));
  const hasFixedHost = value.hasFixedHost || patternWithHost.test(asText(pattern));
  return { ...(isWord ? narrowed(value) : value), hasFixedHost };
}

/** What is left of a value's dangers once it has been checked against a JSON Schema. */
export function withinSchema(value: Value, schema: Json | undefined, root: Json | undefined = schema): Value {
  if (!isJsonObject(schema)) return value;
  const [, defined] = /^#\/\$defs\/(\w+)$/.exec(asText(schema.$ref)) ?? [];
  // No further reference is followed from there, since one may lead back.
  if (defined) return withinSchema(value, readPath(root ?? null, ['$defs', defined]), null);
  if (schema.enum !== undefined || schema.const !== undefined) return trusted;
  const types = [schema.type ?? 'any'].flat().filter((type) => type !== 'null');
  if (types.every((type) => type === 'array')) {
    const item = withinSchema(partOf(value, [0]), schema.prefixItems ? undefined : schema.items, root);
    return listOf(item, typeof schema.maxItems === 'number' ? schema.maxItems : value.mostItems);
  }
  if (!isJsonObject(schema.properties)) return scalarWithin(value, types, schema);
  const fields = mapValues(schema.properties, (field, name) => withinSchema(partOf(value, [name]), field, root));
  const declared = Object.entries(fields);
  const isClosed = schema.additionalProperties === false && !schema.patternProperties && schema.type === 'object';
  return isClosed ? objectOf(declared) : objectOf([...(value.fields ?? []), ...declared], partOf(value, [null]));
}
