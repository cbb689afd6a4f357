import type { FuncKeywordDefinition } from 'ajv';
import { ExactInteger } from '../json/exact-integer.ts';
import { isJsonObject, type Json } from '../json/json.ts';

type Holder = Record<string | number, Json>;

/** The large integers of the value that is being checked, by where they stand. */
const swapped = new Map<Holder, Holder>();

function swapOut(value: Json): void {
  if (typeof value !== 'object' || value === null) return;
  const holder = value as Holder;
  if (Array.isArray(value)) for (let index = 0; index < value.length; index++) swapAt(holder, index);
  else for (const key in holder) swapAt(holder, key);
}

function swapAt(holder: Holder, key: string | number): void {
  const item = holder[key] as Json;
  if (item instanceof ExactInteger) {
    swapped.getOrInsertComputed(holder, () => Object.create(null))[key] = item;
    holder[key] = Number(item.toString());
  } else swapOut(item);
}

/** Runs a check while each `ExactInteger` is swapped for a number that Ajv can judge. */
export function withPlainNumbers<Result>(box: Json[], check: () => Result): Result {
  swapOut(box);
  try {
    return check();
  } finally {
    for (const [holder, integers] of swapped) Object.assign(holder, integers);
    swapped.clear();
  }
}

/** A value's JSON with its keys in order and its integers exact, so that equal values have equal text. */
function canonical(holder: Holder, key: string | number): string {
  const value = swapped.get(holder)?.[key] ?? holder[key];
  if (Array.isArray(value)) return `[${value.map((_, index) => canonical(value as unknown as Holder, index))}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${canonical(value, name)}`)}}`;
}

function oneOf(keyword: string, allowed: (schema: Json) => Json[]): FuncKeywordDefinition {
  return {
    keyword,
    errors: false,
    error: { message: ({ schema }) => `must be ${keyword === 'enum' ? 'one of ' : ''}${JSON.stringify(schema)}` },
    compile(schema: Json) {
      const texts = new Set(allowed(schema).map((value) => canonical({ value }, 'value')));
      return (_, place) => texts.has(canonical(place?.parentData as Holder, place?.parentDataProperty as string));
    },
  };
}

/** In place of Ajv's own, which round large integers, and compare every pair of items. */
export const exactKeywords: FuncKeywordDefinition[] = [
  oneOf('enum', (values) => values as Json[]),
  oneOf('const', (value) => [value]),
  {
    keyword: 'uniqueItems',
    type: 'array',
    errors: false,
    error: { message: 'must not hold the same item twice' },
    validate: (isWanted: boolean, items: Json[]) =>
      !isWanted || new Set(items.map((_, index) => canonical(items as unknown as Holder, index))).size === items.length,
  },
];
