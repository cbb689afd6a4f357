import {
  asText,
  isFileSchema,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  readPath,
} from '@bridle/flow';
import { exampleFile } from '../../file-schemas.ts';
import { fitsTypes } from '../../fits-types.ts';

/** Bounds on the example of a schema that is huge, or that refers to itself. */
const MAX_DEPTH = 12;
const MAX_VALUES = 2000;

const formatExamples: JsonObject = {
  date: '2030-01-31',
  time: '09:30:00Z',
  'date-time': '2030-01-31T09:30:00Z',
  duration: 'P1D',
  email: 'ada@example.com',
  hostname: 'example.com',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  uri: 'https://example.com',
  url: 'https://example.com',
  uuid: '3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b',
};

const numberOr = (value: Json | undefined, fallback: number): number => (typeof value === 'number' ? value : fallback);
const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
const objectOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

/** The value that the schema's author wrote down, if any is of its type. */
function statedValue(schema: JsonSchema): Json | undefined {
  const stated = [schema.const, listOf(schema.examples)[0], schema.default, listOf(schema.enum)[0]];
  return stated.find((value) => value !== undefined && fitsTypes(value, schema));
}

function textExample(schema: JsonSchema, variant: number): Json {
  const text = (variant ? `${variant + 1} example` : 'example')
    .padEnd(Math.min(numberOr(schema.minLength, 0), 100_000), 'x')
    .slice(0, numberOr(schema.maxLength, Infinity));
  return readPath(formatExamples, [asText(schema.format)]) ?? text;
}

function numberExample(schema: JsonSchema, variant: number, whole: boolean): number {
  const [above, below] = [numberOr(schema.exclusiveMinimum, -Infinity), numberOr(schema.exclusiveMaximum, Infinity)];
  const low = Math.max(numberOr(schema.minimum, -Infinity), above);
  const high = Math.min(numberOr(schema.maximum, Infinity), below);
  const step = numberOr(schema.multipleOf, 1);
  const nearest = Math.ceil(Math.min(Math.max(1, low), high) / step) + variant;
  const multiples = [0, 1, -1, -2].map((offset) => (nearest + offset) * step);
  const fits = (value: number): boolean =>
    value >= low && value <= high && value !== above && value !== below && (!whole || Number.isInteger(value));
  return multiples.find(fits) ?? (low + high) / 2;
}

/** One schema that stands for a schema with its `$ref`, its `allOf` and the first of its alternatives. */
export function flatten(source: Json | undefined, root: JsonSchema, depth = 0): JsonSchema {
  const { $ref, allOf, anyOf, oneOf, ...own } = objectOf(source);
  if (depth > 4) return own;
  const target = typeof $ref === 'string' ? readPath(root, $ref.split('/').slice(1)) : undefined;
  return [target, ...listOf(allOf), listOf(anyOf)[0], listOf(oneOf)[0]]
    .filter(isJsonObject)
    .map((part) => flatten(part, root, depth + 1))
    .reduce(mergeSchemas, own);
}

function mergeSchemas(first: JsonSchema, second: JsonSchema): JsonSchema {
  const properties = { ...objectOf(second.properties), ...objectOf(first.properties) };
  return { ...second, ...first, properties, required: [...listOf(first.required), ...listOf(second.required)] };
}

/** The one type that a schema declares or implies. */
export function typeOf(schema: JsonSchema): Json {
  const declared = [schema.type].flat().filter((type) => type !== undefined);
  const hasFields = Object.keys(objectOf(schema.properties)).length + listOf(schema.required).length > 0;
  const implied = hasFields ? 'object' : schema.items ? 'array' : 'string';
  return declared.find((type) => type !== 'null') ?? declared[0] ?? implied;
}

/** A value for a JSON Schema, from its examples, defaults, types and bounds. It cannot invent a match for a pattern. */
export function schemaExample(root: JsonSchema): Json {
  let made = 0;

  /** `variant` tells the items of a list apart. `outer` holds the schemas that are being filled. */
  function make(source: Json | undefined, outer: (Json | undefined)[], variant = 0): Json {
    const schema = flatten(source, root);
    if (isFileSchema(schema)) return exampleFile;
    const stated = variant && schema.enum ? listOf(schema.enum)[variant] : statedValue(schema);
    if (stated !== undefined) return stated;
    if (outer.length > MAX_DEPTH || ++made > MAX_VALUES) return null;
    const type = typeOf(schema);
    if (type === 'object') return makeObject(schema, [...outer, source], variant);
    if (type === 'array') return makeList(schema, [...outer, source]);
    if (type === 'number' || type === 'integer') return numberExample(schema, variant, type === 'integer');
    if (type === 'boolean') return variant === 0;
    return type === 'null' ? null : textExample(schema, variant);
  }

  /** Whether a part that may be left out can be filled for certain. */
  function isWorthShowing(source: Json | undefined, outer: (Json | undefined)[]): boolean {
    const schema = flatten(source, root);
    const isGuess = schema.pattern !== undefined && statedValue(schema) === undefined;
    return source !== false && !isGuess && !outer.includes(source) && outer.length < 6;
  }

  function makeObject(schema: JsonSchema, outer: (Json | undefined)[], variant: number): JsonObject {
    const properties = objectOf(schema.properties);
    const shown = Object.keys(properties).filter((name) => isWorthShowing(properties[name], outer));
    const names = [...new Set([...shown, ...listOf(schema.required).map(asText)])];
    return Object.fromEntries(names.map((name) => [name, make(readPath(properties, [name]), outer, variant)]));
  }

  function makeList(schema: JsonSchema, outer: (Json | undefined)[]): Json[] {
    const leading = listOf(schema.prefixItems);
    const wanted = Math.max(numberOr(schema.minItems, 0), leading.length, Number(isWorthShowing(schema.items, outer)));
    const length = Math.min(wanted, numberOr(schema.maxItems, Infinity), MAX_VALUES);
    return Array.from({ length }, (_, index) =>
      make(leading[index] ?? schema.items, outer, schema.uniqueItems ? index : 0),
    );
  }

  return make(root, []);
}
