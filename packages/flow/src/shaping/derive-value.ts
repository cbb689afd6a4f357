import { isJsonObject, type Json } from '../json/json.ts';
import { type Decimal, decimalToJson, divide, extremeOf, isNumeric, sumOf } from './decimal.ts';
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

/** Reads a path of a whole reply once, for all the fields derived from it. One is null wherever a number could mislead. */
export function deriveFrom(steps: Step[], body: Json): (op: DerivedField['op']) => Json {
  const found: Found = { values: [], hasList: false, hasField: false, lacksField: false, isMismatched: false };
  collect(body, steps, 0, found);
  const { values } = found;
  let total: Decimal | undefined;
  return (op) => {
    if (!found.hasList || found.isMismatched) return null;
    if (op === 'count') return values.length;
    // When no item has the field at all, the API may have renamed it.
    if (values.length === 0) return op === 'sum' && (found.hasField || !found.lacksField) ? 0 : null;
    if (!values.every(isNumeric)) return null;
    if (op === 'min' || op === 'max') return extremeOf(values, op === 'max' ? 1 : -1);
    total ??= sumOf(values);
    return decimalToJson(op === 'sum' ? total : divide(total, values.length));
  };
}
