import { ExactNumber } from '../json/exact-number.ts';
import { type Json, mapChildren } from '../json/json.ts';
import { toScientific } from '../json/number-text.ts';

export type Holder = Record<string | number, Json>;

/** The exact numbers of the value that is being checked, by where they stand. */
const swapped = new Map<Holder, Holder>();

/** A `number` that Ajv takes for the same type: it is finite, and whole only if the exact one is. */
function standIn(number: ExactNumber): number {
  const { digits, magnitude } = toScientific(String(number));
  const nearest = Math.max(-Number.MAX_VALUE, Math.min(Number(String(number)), Number.MAX_VALUE));
  return Number.isInteger(nearest) && magnitude < digits.length ? 0.5 : nearest;
}

/** The value with a stand-in for each exact number. */
export function asPlainNumbers(value: Json): Json {
  return value instanceof ExactNumber ? standIn(value) : mapChildren(value, asPlainNumbers);
}

function swapOut(value: Json): void {
  if (typeof value !== 'object' || value === null) return;
  const holder = value as Holder;
  if (Array.isArray(value)) for (let index = 0; index < value.length; index++) swapAt(holder, index);
  else for (const key in holder) swapAt(holder, key);
}

/** Swaps the exact numbers at and below one place, until the check that is under way ends. */
export function swapAt(holder: Holder, key: string | number): void {
  const item = holder[key] as Json;
  if (item instanceof ExactNumber) {
    swapped.getOrInsertComputed(holder, () => Object.create(null))[key] = item;
    holder[key] = standIn(item);
  } else swapOut(item);
}

/** What really stands at a place of the value that is being checked. */
export function exactAt(holder: Holder, key: string | number): Json {
  return (swapped.size > 0 ? swapped.get(holder)?.[key] : undefined) ?? (holder[key] as Json);
}

/** Runs a check while each exact number is swapped for a number that Ajv can judge. */
export function withPlainNumbers<Result>(box: Json[], check: () => Result): Result {
  swapOut(box);
  try {
    return check();
  } finally {
    for (const [holder, numbers] of swapped) Object.assign(holder, numbers);
    swapped.clear();
  }
}
