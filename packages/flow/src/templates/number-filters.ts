import { asText, type Json } from '../json/json.ts';
import { limits } from '../limits.ts';
import { Decimal } from '../values/decimal.ts';
import { isNothing } from '../values/equality.ts';
import { type Numeric, readNumber } from '../values/numeral.ts';
import { compare, toOrdered } from '../values/order.ts';
import { assertUnmasked, describeValue, remedyFor } from '../values/refusals.ts';
import type { Filter } from './filter.ts';
import { fieldPath } from './list-filters.ts';

/** Liquid would read "1,200.50" as 1, and "abc" or null as 0. */
export function toNumber(value: Json | undefined, filter: string): Numeric {
  const number = readNumber(value);
  if (number !== undefined) return number;
  assertUnmasked(value);
  const remedy = filter === 'plus' && /^\D+$/.test(asText(value)) ? 'To join texts, use append' : remedyFor(value);
  throw new Error(`"${filter}" needs a number, and was given ${describeValue(value)}. ${remedy}`);
}

/** A number, or the unfinished result of the arithmetic before. */
type Term = Json | Decimal | undefined;

function toDecimal(value: Term, filter: string): Decimal {
  return value instanceof Decimal ? value : Decimal.from(toNumber(value, filter));
}

/** A count of places after the point. */
export function toPlaces(value: Json | undefined, filter: string): number {
  const places = Math.trunc(Number(toNumber(value ?? 0, filter)));
  return Math.max(-limits.numberExponent, Math.min(places, limits.numberExponent));
}

/** Whole numbers that stay small need no big integers. */
function binary(name: 'plus' | 'minus' | 'times', quickly: (a: number, b: number) => number): Filter {
  return (left, right) => {
    const areWhole = Number.isSafeInteger(left) && Number.isSafeInteger(right);
    const quick = areWhole ? quickly(left as number, right as number) + 0 : undefined;
    return Number.isSafeInteger(quick) ? quick : toDecimal(left, name)[name](toDecimal(right, name));
  };
}

/** These take and give a `Decimal`, so that nothing is rounded between one and the next. */
export const arithmeticFilters: Record<string, Filter> = {
  plus: binary('plus', (a, b) => a + b),
  minus: binary('minus', (a, b) => a - b),
  times: binary('times', (a, b) => a * b),
  divided_by(left, right, isWhole) {
    const quotient = toDecimal(left, 'divided_by').dividedBy(toDecimal(right, 'divided_by'));
    return isWhole ? quotient.round(0, 'floor') : quotient;
  },
  modulo: (left, right) => toDecimal(left, 'modulo').modulo(toDecimal(right, 'modulo')),
  abs: (value) => toDecimal(value, 'abs').abs(),
  ceil: (value) => toDecimal(value, 'ceil').round(0, 'ceil'),
  floor: (value) => toDecimal(value, 'floor').round(0, 'floor'),
  round: (value, places) => toDecimal(value, 'round').round(toPlaces(places, 'round')),
};

function bound(name: string, direction: 1 | -1): Filter {
  return (value, limit) => {
    const areTimes = [value, limit].every((side) => toOrdered(side).kind === 'time');
    const [left, right] = areTimes ? [value, limit] : [toNumber(value, name), toNumber(limit, name)];
    return (compare(toOrdered(left), toOrdered(right)) as number) * direction < 0 ? right : left;
  };
}

/** The filters of numbers. They are exact, and refuse what is not a number. */
export const numberFilters: Record<string, Filter> = {
  ...arithmeticFilters,
  at_least: bound('at_least', 1),
  at_most: bound('at_most', -1),
  sum(list, name) {
    if (!Array.isArray(list)) throw new Error('"sum" needs a list');
    const field = fieldPath(name);
    const values = list.map((item) => this.context.readInside(item, field));
    if (values.length > 0 && values.every((value) => value === undefined)) throw new Error(`No item has "${name}"`);
    const numbers = values.values().map((value) => {
      this.context.tick();
      return toNumber(value ?? 0, 'sum');
    });
    return Decimal.sum(numbers);
  },
  to_integer: (value) =>
    isNothing(value) || typeof value === 'boolean' ? Number(value) : toNumber(value, 'to_integer'),
};
