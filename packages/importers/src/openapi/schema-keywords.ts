import {
  asText,
  compareNumbers,
  ExactNumber,
  type Json,
  type JsonObject,
  type JsonSchema,
  type Numeric,
  readNumber,
} from '@bridle/flow';
import { checkSchema, checkValue } from '@bridle/flow/schema';
import { LRUCache } from 'lru-cache';
import { listOf, textOf } from './document.ts';

const jsonTypes = new Set(['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']);
/** Compiling a schema takes a millisecond or so, and documents repeat theirs. */
const verdicts = new LRUCache<string, boolean, () => string | undefined>({
  max: 10_000,
  memoMethod: (_question, _stale, { context: judge }) => judge() === undefined,
});

/** Whether a value meets a schema. */
export function fits(schema: JsonSchema, value: Json): boolean {
  return verdicts.memo(JSON.stringify([schema, value]), { context: () => checkValue(schema, value, 'value') });
}

/** The first value that the parts of a schema give for a keyword. */
export function firstOf(parts: JsonObject[], keyword: string): Json | undefined {
  return parts.find((part) => part[keyword] !== undefined)?.[keyword];
}

export const typesOf = (schema: JsonSchema): string[] => [schema.type ?? []].flat().map(textOf);

/** YAML reads an unquoted `2` or `true` as no string, whatever the schema says. */
export function asDeclared(schema: JsonSchema, value: Json): Json {
  const isText =
    typesOf(schema)
      .filter((type) => type !== 'null')
      .join() === 'string';
  return isText && (/number|boolean/.test(typeof value) || value instanceof ExactNumber) ? asText(value) : value;
}

function sharedTypes(parts: JsonObject[]): string[] {
  const declared = parts
    .map((part) => (part.type === null ? ['null'] : typesOf(part).map((type) => type.toLowerCase())))
    .map((types) => types.map((type) => (type === 'file' ? 'string' : type)).filter((type) => jsonTypes.has(type)))
    .filter((types) => types.length > 0);
  const allows = (types: string[], type: string): boolean =>
    types.includes(type) || (type === 'integer' && types.includes('number'));
  const shared = declared.flat().filter((type) => declared.every((types) => allows(types, type)));
  const implied = firstOf(parts, 'properties') ? ['object'] : firstOf(parts, 'items') ? ['array'] : [];
  const types = shared.length > 0 ? shared : (declared[0] ?? implied);
  const isNullable = types.length > 0 && parts.some((part) => part.nullable === true || part['x-nullable'] === true);
  return [...new Set(isNullable ? [...types, 'null'] : types)];
}

function bounds(parts: JsonObject[], note: (text: string) => void): JsonSchema {
  const schema: Record<string, Numeric> = {};
  function tighten(keyword: string, value: Json | undefined): void {
    const bound = readNumber(value);
    const isCount = /(?:Length|Items|Properties)$/.test(keyword);
    if (bound !== undefined && (!isCount || (Number(bound) >= 0 && Number.isInteger(Number(bound))))) {
      const order = compareNumbers(bound, schema[keyword] ?? bound);
      if (/min/i.test(keyword) ? order >= 0 : order <= 0) schema[keyword] = isCount ? Number(bound) : bound;
    } else if (value !== undefined && typeof value !== 'boolean')
      note(`is not checked against its “${keyword}”, which is no valid number`);
  }
  for (const part of parts) {
    for (const [end, exclusive] of [
      ['min', 'exclusiveMinimum'],
      ['max', 'exclusiveMaximum'],
    ] as const) {
      tighten(part[exclusive] === true ? exclusive : `${end}imum`, part[`${end}imum`]);
      for (const keyword of [exclusive, `${end}Length`, `${end}Items`, `${end}Properties`])
        tighten(keyword, part[keyword]);
    }
  }
  return schema;
}

/** The type and the constraints that hold no schema themselves, merged over the parts of an `allOf`. */
export function plainKeywords(parts: JsonObject[], note: (text: string) => void): JsonSchema {
  const types = sharedTypes(parts);
  const schema: JsonSchema = types.length > 0 ? { type: types.length > 1 ? types : (types[0] as string) } : {};
  for (const type of parts.flatMap(typesOf))
    if (!jsonTypes.has(type.toLowerCase()) && !/^(?:file)?$/i.test(type))
      note(`is not checked to be a “${type}”, which is no type of JSON`);
  Object.assign(schema, bounds(parts, note));

  const isFile = parts.some((part) => part.type === 'file' || (part.contentMediaType && !part.contentEncoding));
  const format = isFile ? 'binary' : textOf(firstOf(parts, 'format'));
  if (format) schema.format = format;
  if (firstOf(parts, 'uniqueItems') === true) schema.uniqueItems = true;
  const step = firstOf(parts, 'multipleOf');
  if (typeof step === 'number' && step > 0) schema.multipleOf = step;
  else if (step !== undefined) note(`is not checked to be a multiple of ${asText(step)}`);

  const patterns = [...new Set(parts.map((part) => textOf(part.pattern)))].filter(Boolean).filter((pattern) => {
    const isUsable = verdicts.memo(JSON.stringify(pattern), { context: () => checkSchema({ pattern }) });
    if (!isUsable) note(`is not checked against the pattern ${pattern}, which cannot be matched in linear time`);
    return isUsable;
  });
  if (patterns[0]) schema.pattern = patterns[0];
  if (patterns.length > 1) schema.allOf = patterns.slice(1).map((pattern) => ({ pattern }));

  const [choices, ...others] = parts
    .map((part) => (part.const === undefined ? listOf(part.enum) : [part.const]))
    .filter((values) => values.length > 0)
    .map((values) => new Map(values.map((value) => asDeclared(schema, value)).map((v) => [JSON.stringify(v), v])));
  const allowed = [...(choices ?? [])].filter(([key]) => others.every((other) => other.has(key)));
  if (allowed.length > 0) schema.enum = allowed.map(([, value]) => value);
  else if (firstOf(parts, 'enum') !== undefined || choices)
    note('is not checked against its “enum”, which lists no possible value');
  return schema;
}
