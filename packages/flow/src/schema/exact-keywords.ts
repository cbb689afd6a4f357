import { _, type CodeKeywordDefinition, type FuncKeywordDefinition, type KeywordDefinition } from 'ajv/dist/2020.js';
import { orUndefined } from '../error.ts';
import { isFile, isFileSchema } from '../files/file-value.ts';
import { copyJson, isJsonObject, type Json, type JsonObject, mapChildren } from '../json/json.ts';
import { Decimal } from '../values/decimal.ts';
import { roughKey } from '../values/equality.ts';
import { compareNumbers, isNumber, type Numeric } from '../values/numeral.ts';
import { asPlainNumbers, exactAt, type Holder, swapAt } from './plain-numbers.ts';

/** A value's JSON with its keys in order and its numbers exact, so that equal values have equal text. */
function canonical(holder: Holder, key: string | number): string {
  const value = exactAt(holder, key);
  if (isNumber(value)) return `(${roughKey(value)})`;
  if (Array.isArray(value)) return `[${value.map((_item, index) => canonical(value as unknown as Holder, index))}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${canonical(value, name)}`)}}`;
}

/** A keyword whose `test` is given the place of the value, where `exactAt` finds it. */
function keyword(
  name: string,
  message: (schema: string) => string,
  compile: (schema: Json) => (holder: Holder, key: string | number) => boolean,
): CodeKeywordDefinition {
  return {
    keyword: name,
    error: { message: ({ schema }) => message(JSON.stringify(schema)) },
    // A keyword that is a function would be handed the value's whole path, which is made anew for each value.
    code(context) {
      const test = context.gen.scopeValue('keyword', { ref: compile(context.schema) });
      context.fail(_`!${test}(${context.it.parentData}, ${context.it.parentDataProperty})`);
    },
  };
}

function oneOf(name: string, words: string, allowed: (schema: Json) => Json[]): CodeKeywordDefinition {
  return keyword(
    name,
    (schema) => `must be ${words}${schema}`,
    (schema) => {
      const texts = new Set(allowed(schema).map((value) => canonical({ value }, 'value')));
      return (holder, key) => texts.has(canonical(holder, key));
    },
  );
}

function onNumber(
  name: string,
  words: string,
  test: (value: Numeric, bound: Numeric) => boolean,
): CodeKeywordDefinition {
  const definition = keyword(
    name,
    (bound) => `must be ${words} ${bound}`,
    (bound) => (holder, key) => test(exactAt(holder, key) as Numeric, bound as Numeric),
  );
  return { ...definition, type: 'number' };
}

function isMultiple(value: Numeric, step: Numeric): boolean {
  // A caller's own arithmetic leaves noise, as in 0.30000000000000004.
  const quotient = typeof value === 'number' && typeof step === 'number' ? value / step : Number.NaN;
  if (Math.abs(quotient) < 1e9) return Math.abs(Math.round(quotient) - quotient) <= 1e-6;
  // It throws when they are further apart than the limit on digits.
  return orUndefined(() => Decimal.from(value).modulo(Decimal.from(step)).digits) === 0n;
}

/** Ajv writes a default into its code, which would round it. */
const exactDefaults: FuncKeywordDefinition = {
  keyword: 'exactDefaults',
  validate(defaults: JsonObject, value: Json): boolean {
    if (!isJsonObject(value)) return true;
    for (const [name, fallback] of Object.entries(defaults)) {
      if (Object.hasOwn(value, name)) continue;
      value[name] = copyJson(fallback);
      swapAt(value, name);
    }
    return true;
  },
};

/** In place of Ajv's own, which round long numbers, and compare every pair of items. */
export const exactKeywords: KeywordDefinition[] = [
  exactDefaults,
  // Ajv applies a format only to texts and numbers.
  { keyword: 'isFile', errors: false, validate: (_: true, value: Json) => isFile(value) },
  oneOf('enum', 'one of ', (values) => values as Json[]),
  oneOf('const', '', (value) => [value]),
  onNumber('minimum', '>=', (value, bound) => compareNumbers(value, bound) >= 0),
  onNumber('maximum', '<=', (value, bound) => compareNumbers(value, bound) <= 0),
  onNumber('exclusiveMinimum', '>', (value, bound) => compareNumbers(value, bound) > 0),
  onNumber('exclusiveMaximum', '<', (value, bound) => compareNumbers(value, bound) < 0),
  onNumber('multipleOf', 'multiple of', isMultiple),
  {
    keyword: 'uniqueItems',
    type: 'array',
    errors: false,
    error: { message: 'must not hold the same item twice' },
    validate: (isWanted: boolean, items: Json[]) =>
      !isWanted ||
      new Set(items.map((_item, index) => canonical(items as unknown as Holder, index))).size === items.length,
  },
];

const exactNames = new Set(exactKeywords.map((definition) => definition.keyword));

/** A schema for Ajv: only the keywords above keep their exact numbers. */
export function withExactKeywords(schema: Json): Json {
  if (isNumber(schema)) return asPlainNumbers(schema);
  const plain = mapChildren(schema, (item, key) => {
    const isKept = exactNames.has(String(key)) && (isNumber(item) || key === 'enum' || key === 'const');
    return isKept ? item : withExactKeywords(item);
  });
  if (isFileSchema(schema)) {
    const { type: _, format: __, ...rest } = plain as JsonObject;
    return { ...rest, isFile: true };
  }
  if (!isJsonObject(schema) || !isJsonObject(schema.properties)) return plain;
  const defaults = Object.entries(schema.properties).flatMap(([name, field]): [string, Json][] => {
    const fallback = isJsonObject(field) ? (field.default ?? null) : null;
    return asPlainNumbers(fallback) === fallback ? [] : [[name, fallback]];
  });
  return defaults.length > 0 ? { ...(plain as JsonObject), exactDefaults: Object.fromEntries(defaults) } : plain;
}
