import { isJsonObject, type Json } from '../json/json.ts';
import { Decimal } from '../values/decimal.ts';
import { compareNumbers, type Numeric, readNumber } from '../values/numeral.ts';
import { compare, toOrdered } from '../values/order.ts';
import { isMasked } from '../values/refusals.ts';
import { eachItem, type Step } from './field-path.ts';
import type { DerivedField } from './shape.ts';

interface Found {
  values: Json[];
  hasList: boolean;
  /** Some item has the field, if only as null; some item lacks it. */
  hasField: boolean;
  lacksField: boolean;
  /** Something on the way has another structure than the path says. */
  isMismatched: boolean;
}

function collect(value: Json, steps: Step[], depth: number, found: Found): void {
  const step = steps[depth];
  if (value === null) {
    found.hasField = true;
  } else if (Array.isArray(value) && (step === eachItem || (step === undefined && steps[depth - 1] !== eachItem))) {
    // A path that ends at a list, such as `prices`, means its items.
    const itemSteps: Step[] = step === undefined ? [...steps, eachItem] : steps;
    found.hasList = true;
    for (const item of value) collect(item, itemSteps, depth + 1, found);
  } else if (step === undefined) {
    found.hasField = true;
    found.values.push(value);
  } else if (step === eachItem || !isJsonObject(value)) {
    found.isMismatched = true;
  } else if (Object.hasOwn(value, step)) {
    collect(value[step] as Json, steps, depth + 1, found);
  } else {
    found.lacksField = true;
  }
}

/** The greatest (1) or the least (-1) of one value or more. */
function extremeOf<Value>(values: Value[], direction: 1 | -1, order: (left: Value, right: Value) => number): Value {
  return values.reduce((best, value) => (order(value, best) * direction > 0 ? value : best));
}

function extremeTime(values: Json[], direction: 1 | -1): Json {
  const times = values.some(isMasked) ? [] : values.map(toOrdered);
  if (times.length === 0 || times.some(({ kind }) => kind !== 'time')) return null;
  return extremeOf(times, direction, (left, right) => compare(left, right) ?? 0).value ?? null;
}

/** Reads a path of a whole reply once, for all the fields derived from it. One is null wherever a number could mislead. */
export function deriveFrom(steps: Step[], body: Json): (op: DerivedField['op']) => Json {
  const found: Found = { values: [], hasList: false, hasField: false, lacksField: false, isMismatched: false };
  collect(body, steps, 0, found);
  const { values } = found;
  const numbers = values.map(readNumber);
  const areNumbers = !numbers.includes(undefined);
  let total: Decimal | undefined;
  return (op) => {
    if (!found.hasList || found.isMismatched) return null;
    if (op === 'count') return values.length;
    // When no item has the field at all, the API may have renamed it.
    if (values.length === 0) return op === 'sum' && (found.hasField || !found.lacksField) ? 0 : null;
    const direction = op === 'max' ? 1 : op === 'min' && -1;
    if (!areNumbers) return direction ? extremeTime(values, direction) : null;
    if (direction) return extremeOf(numbers as Numeric[], direction, compareNumbers);
    try {
      total ??= Decimal.sum(numbers as Numeric[]);
      return (op === 'sum' ? total : total.dividedBy(Decimal.from(numbers.length))).toNumeric();
    } catch (error) {
      // The result would have more digits than the limit.
      if (error instanceof RangeError) return null;
      throw error;
    }
  };
}
