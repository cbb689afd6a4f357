import { type PropertyAccessToken, Tokenizer } from 'liquidjs';
import { asText, isJsonObject, type Json } from '../json/json.ts';
import { areMostlyWords, compareOrFail, naturalOrder, type Ordered, toOrdered, withoutCase } from '../values/order.ts';
import { type Filter, standardFilter } from './filter.ts';
import { type FieldPath, groupsOf, placesLike } from './lookup.ts';
import { holds, matches, type Operand } from './operators.ts';
import { assertFits, joinLists, sizeOf } from './sizes.ts';
import type { TemplateContext } from './template-context.ts';

/** As in Liquid, null is an empty list, and any other value a list of one. */
export function toList(value: Json | undefined): Json[] {
  if (Array.isArray(value)) return value;
  return value === null || value === undefined ? [] : [value];
}

/** Reads `"price"`, `"owner.name"` or `"lines[0].sku"`. No name is the item itself. */
export function fieldPath(name: Json | undefined): FieldPath {
  const text = asText(name);
  const indexed =
    text.includes('[') && (new Tokenizer(text).readScopeValue() as PropertyAccessToken | undefined)?.literalPath;
  return indexed ? (indexed as FieldPath) : text === '' ? [] : text.split('.');
}

/** Which items of a list pass: a test of each place, and the only places that can, if that is known. */
export interface Selection {
  test(place: number): boolean;
  places?: readonly number[];
}

function passing(list: Json[], { test, places }: Selection): number[] {
  return (places ?? [...list.keys()]).filter(test);
}

function firstPassing(list: Json[], { test, places }: Selection): number | undefined {
  for (const place of places ?? list.keys()) if (test(place)) return place;
  return undefined;
}

/** The filters that pick items. Each takes a field and a value, or with `_exp` after its name a condition. */
export const selectors: Record<string, (list: Json[], selection: Selection) => unknown> = {
  where: (list, selection) => passing(list, selection).map((place) => list[place]),
  reject(list, selection) {
    const rejected = new Set(passing(list, selection));
    return list.filter((_, place) => !rejected.has(place));
  },
  find: (list, selection) => list[firstPassing(list, selection) ?? list.length],
  find_index: firstPassing,
  has: (list, selection) => firstPassing(list, selection) !== undefined,
};

function byField(select: (typeof selectors)[string]): Filter {
  return function (value, name, ...rest) {
    const [{ context }, list, field, wanted] = [this, toList(value), fieldPath(name), rest[0] as Operand];
    const isValue = rest.length > 0 && typeof wanted !== 'symbol';
    return select(list, {
      places: isValue ? placesLike(context, list, field, wanted) : undefined,
      test(place) {
        context.tick();
        const found = context.readInside(list[place], field);
        return rest.length > 0 ? matches(found, wanted) : holds(found);
      },
    });
  };
}

/** Groups a list's items, or an object's pairs of a key and a value. */
export function groupBy(context: TemplateContext, value: Json, keyOf: (item: Json) => Json | undefined): Json {
  let size = 0;
  return groupsOf(context, isJsonObject(value) ? Object.entries(value) : toList(value), (item) => {
    const key = keyOf(item);
    size += sizeOf(key);
    assertFits(size);
    return key;
  });
}

/** Sorts a list by its items' `keys`. */
function sorted(
  context: TemplateContext,
  list: Json[],
  keys: Ordered[],
  order: (left: Ordered, right: Ordered) => number,
): Json[] {
  const pairs = keys.map((key, place) => ({ place, key, number: typeof key.key === 'number' ? key.key : Number.NaN }));
  pairs.sort((left, right) => {
    context.tick();
    // Most keys are plain numbers that differ.
    return left.number - right.number || order(left.key, right.key);
  });
  return pairs.map(({ place }) => list[place] as Json);
}

function sortKeys(context: TemplateContext, list: Json[], name: Json | undefined): Ordered[] {
  const field = fieldPath(name);
  return list.map((item) => {
    context.tick();
    return toOrdered(context.readInside(item, field));
  });
}

/** The filters of lists, which compare as the operators do. */
export const listFilters: Record<string, Filter> = {
  ...Object.fromEntries(Object.entries(selectors).map(([name, select]) => [name, byField(select)])),
  map(value, name) {
    const field = fieldPath(name);
    return toList(value).map((item) => this.context.readInside(item, field) ?? null);
  },
  compact(value, name) {
    const field = fieldPath(name);
    return toList(value).filter((item) => (this.context.readInside(item, field) ?? null) !== null);
  },
  group_by(value, name) {
    const field = fieldPath(name);
    return groupBy(this.context, value, (item) => this.context.readInside(item, field));
  },
  uniq(value, name) {
    if (!Array.isArray(value)) return value;
    const field = fieldPath(name);
    return groupsOf(this.context, value, (item) => this.context.readInside(item, field)).map(({ items }) => items[0]);
  },
  sort(value, name) {
    const list = toList(value);
    const keys = sortKeys(this.context, list, name);
    if (areMostlyWords(keys)) return sorted(this.context, list, keys, naturalOrder);
    const subject = asText(name) ? `an item's ${asText(name)}` : 'an item';
    const names = [subject, subject] as const;
    const remedy = 'Leave such items out with where or compact, or use sort_natural, which takes any values';
    return sorted(this.context, list, keys, (left, right) => compareOrFail(left, right, names, remedy));
  },
  sort_natural(value, name) {
    const list = toList(value);
    const keys = sortKeys(this.context, list, name).map(withoutCase);
    return sorted(this.context, list, keys, naturalOrder);
  },
  concat: (value, other) => joinLists(toList(value), toList(other)),
  push: (value, item = null) => joinLists(toList(value), [item]),
  unshift: (value, item = null) => joinLists([item], toList(value)),
  flatten: (value) => (Array.isArray(value) ? (value as unknown[]).flat(Number.POSITIVE_INFINITY) : value),
  join(value, ...rest) {
    return standardFilter('join').call(this, Array.isArray(value) ? value.map(asText) : value, ...rest);
  },
};
