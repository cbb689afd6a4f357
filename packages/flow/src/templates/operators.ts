import { asText, isJsonObject, type Json } from '../json/json.ts';
import { equals, isNothing } from '../values/equality.ts';
import { compareOrFail, type Ordered, toOrdered } from '../values/order.ts';
import { assertUnmasked } from '../values/refusals.ts';
import { placesLike } from './lookup.ts';
import type { TemplateContext } from './template-context.ts';
import { limitSearch } from './text-filters.ts';

/** Liquid's `empty` and `blank`, where they are compared with. Anywhere else they are an empty text. */
export const EMPTY = Symbol('empty');
export const BLANK = Symbol('blank');
export type Operand = Json | undefined | typeof EMPTY | typeof BLANK;

/** `names` are the two operands as they were written. */
type Operator = (left: Operand, right: Operand, context: TemplateContext, names: readonly [string, string]) => boolean;

/** Only false, null and what is missing do not hold. */
export function holds(value: unknown): boolean {
  return (value ?? false) !== false;
}

function isEmpty(value: Operand): boolean {
  if (isJsonObject(value)) return Object.keys(value).length === 0;
  return value === '' || (Array.isArray(value) && value.length === 0);
}

export function matches(left: Operand, right: Operand): boolean {
  if (typeof left === 'symbol') return typeof right !== 'symbol' && matches(right, left);
  if (right === BLANK) return !holds(left) || isEmpty(left) || (typeof left === 'string' && left.trim() === '');
  return right === EMPTY ? isEmpty(left) : equals(left, right);
}

function contains(whole: Operand, part: Operand, context: TemplateContext): boolean {
  if (Array.isArray(whole)) {
    if (typeof part === 'symbol') return whole.some((item) => matches(item, part));
    return placesLike(context, whole, [], part).some((place) => equals(whole[place], part));
  }
  if (part === null || part === undefined || typeof part === 'symbol') return false;
  assertUnmasked(part);
  if (isJsonObject(whole)) return Object.hasOwn(whole, asText(part));
  if (typeof whole !== 'string') return false;
  if (!isNothing(part)) assertUnmasked(whole);
  limitSearch(context, whole, asText(part));
  return whole.includes(asText(part));
}

function readSide(value: Operand, other: Operand, context: TemplateContext): Ordered {
  const isNow = value === 'now' && typeof other !== 'symbol' && toOrdered(other).kind !== 'text';
  return toOrdered(isNow ? new Date(context.scope.now).toISOString() : typeof value === 'symbol' ? '' : value);
}

function ordering(test: (order: number) => boolean): Operator {
  return (left, right, context, names) =>
    test(compareOrFail(readSide(left, right, context), readSide(right, left, context), names));
}

/** The operators that compare two values. */
export const comparisons: Record<string, Operator> = {
  '==': matches,
  '!=': (left, right) => !matches(left, right),
  '<': ordering((order) => order < 0),
  '<=': ordering((order) => order <= 0),
  '>': ordering((order) => order > 0),
  '>=': ordering((order) => order >= 0),
  contains,
};
