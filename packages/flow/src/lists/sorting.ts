import type { Json } from '../json/json.ts';
import { isNothing } from '../values/equality.ts';
import { areMostlyWords, compare, naturalOrder, type Ordered, toOrdered, withoutCase } from '../values/order.ts';
import { describeValue } from '../values/refusals.ts';
import type { Pausable } from '../yielding.ts';
import type { FieldReader } from './fields.ts';
import { type RunStep, visit } from './step-context.ts';

/** Negative, zero or positive, as the item at the first place comes before, with or after that at the second. */
type Order = (left: number, right: number) => number;

const SORTED_AT_ONCE = 4096;

/** One field of all items, read once for ordering. An empty value has no key. */
export function* orderOf(
  items: readonly Json[],
  field: string,
  read: FieldReader,
): Pausable<{ keys: (Ordered | undefined)[]; order: Order }> {
  const keys: (Ordered | undefined)[] = [];
  yield* visit(items, (item) => {
    const value = read(item);
    const key = isNothing(value) ? undefined : withoutCase(toOrdered(value));
    if (key?.kind === 'none') throw new Error(`Its "${field}" is ${describeValue(value)}, which has no order.`);
    keys.push(key);
  });
  const present = keys.filter((key) => key !== undefined);
  const compareKeys = areMostlyWords(present) ? naturalOrder : compare;

  function order(left: number, right: number): number {
    const a = keys[left] as Ordered;
    const b = keys[right] as Ordered;
    if (typeof a.key === 'number' && typeof b.key === 'number') return a.key - b.key;
    const found = compareKeys(a, b);
    if (found !== undefined) return found;
    const places = [left, right].sort((first, second) => first - second);
    const [one, other] = places.map((place) => `${describeValue(keys[place]?.value)} in item ${place + 1}`);
    const remedy =
      a.kind === 'figure' || b.kind === 'figure'
        ? 'Write numbers as 1200.5 and dates as 2026-12-31: "Add a field" can convert them, with parse_number or date.'
        : 'Filter such items out first.';
    throw new Error(`"${field}" is ${one} and ${other}, which cannot be put in order. ${remedy}`);
  }
  return { keys, order };
}

/** A stable merge sort, since the built-in one cannot pause. */
function* sorted(places: number[], order: Order): Pausable<number[]> {
  yield;
  if (places.length <= SORTED_AT_ONCE) return places.sort(order);
  const left = yield* sorted(places.slice(0, places.length >> 1), order);
  const right = yield* sorted(places.slice(places.length >> 1), order);
  for (let [at, a, b] = [0, 0, 0]; at < places.length; at++) {
    const isLeft = b === right.length || (a < left.length && order(left[a] as number, right[b] as number) <= 0);
    places[at] = (isLeft ? left[a++] : right[b++]) as number;
    if (at % SORTED_AT_ONCE === 0) yield;
  }
  return places;
}

export const sort: RunStep<'sort'> = function* ({ by }, { items, fields }) {
  const orders: Order[] = [];
  for (const { field, descending } of by) {
    const { keys, order } = yield* orderOf(items, field, yield* fields.reader(field));
    const sign = descending ? -1 : 1;
    // Empty values come last, whichever way the rest go.
    orders.push((a, b) => (keys[a] && keys[b] ? sign * order(a, b) : Number(!keys[a]) - Number(!keys[b])));
  }
  const order = orders.reduceRight((next, first) => (a, b) => first(a, b) || next(a, b));
  const places = yield* sorted([...items.keys()], order);
  return places.map((place) => items[place] as Json);
};
