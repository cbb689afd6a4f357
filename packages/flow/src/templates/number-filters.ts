import { ExactInteger } from '../json/exact-integer.ts';
import type { Json } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import { type Filter, standardFilter } from './filter.ts';

const exactly: Record<string, (left: bigint, right: bigint) => bigint> = {
  plus: (left, right) => left + right,
  minus: (left, right) => left - right,
  times: (left, right) => left * right,
  modulo: (left, right) => ((left % right) + right) % right,
};

/** Liquid would read "1,200.50" as 1, and "abc" or null as 0. */
function toNumber(value: Json | undefined, filter: string): number | ExactInteger {
  if (typeof value === 'number' || value instanceof ExactInteger) return value;
  const text = typeof value === 'string' ? value.trim() : '';
  if (/^-?\d{1,4096}$/.test(text)) return ExactInteger.from(BigInt(text));
  if (/^-?\d*\.\d+$/.test(text)) return Number(text);
  throw new Error(`"${filter}" needs numbers, written like 1200.5, and was given something else`);
}

function isWhole(value: number | ExactInteger | undefined): value is number | ExactInteger {
  return value instanceof ExactInteger || Number.isSafeInteger(value);
}

function arithmetic(name: string): Filter {
  const standard = standardFilter(name);
  const operation = exactly[name];
  return function (value, ...rest) {
    const left = toNumber(value, name);
    const right = rest.length > 0 ? toNumber(rest[0], name) : undefined;
    if (operation && isWhole(left) && isWhole(right)) {
      const result = operation(BigInt(left.valueOf()), BigInt(right.valueOf()));
      if (Number.isSafeInteger(Number(result))) return Number(result);
      this.context.memoryLimit.use(result.toString(16).length ** 2);
      return new ExactInteger(result);
    }
    if (left instanceof ExactInteger || right instanceof ExactInteger) {
      throw new Error(`"${name}" would round an integer this large. Whole plus, minus, times and modulo are exact`);
    }
    return standard.call(this, left, ...(right === undefined ? [] : [right, ...rest.slice(1)]));
  };
}

const plus = arithmetic('plus');

const sum: Filter = function (list, field) {
  if (!Array.isArray(list)) throw new Error('"sum" needs a list');
  const values = typeof field === 'string' ? list.map((item) => readPath(item, field.split('.'))) : list;
  if (values.length > 0 && values.every((value) => value === undefined)) throw new Error(`No item has "${field}"`);
  return values.reduce<Json>((total, value) => plus.call(this, total, toNumber(value ?? 0, 'sum')) as Json, 0);
};

const names = [...Object.keys(exactly), 'divided_by', 'abs', 'ceil', 'floor', 'round', 'at_least', 'at_most'];

/** Arithmetic that refuses what is not a number, and is exact on integers of any size. */
export const numberFilters: Record<string, Filter> = {
  ...Object.fromEntries(names.map((name) => [name, arithmetic(name)])),
  sum,
};
