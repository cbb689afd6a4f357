import {
  compareNumbers,
  Decimal,
  ExactInteger,
  ExactNumber,
  isContainer,
  type Json,
  limits,
  mayRoundNumbers,
  type Numeric,
  parseJson,
  readNumber,
} from '@bridle/flow';

/** A number that `JSON.parse` rounds: its place and its digits. */
export type ExactPlace = [path: (string | number)[], text: string, isInteger: boolean];

export function exactNumbersIn(json: string): ExactPlace[] {
  const places: ExactPlace[] = [];
  const path: (string | number)[] = [];
  function visit(value: Json): void {
    if (value instanceof ExactNumber) places.push([[...path], String(value), value instanceof ExactInteger]);
    if (!isContainer(value)) return;
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(key);
      visit(item);
      path.pop();
    }
  }
  if (mayRoundNumbers(json)) visit(parseJson(json));
  return places;
}

function read(text: string): Numeric {
  const number = readNumber(text);
  if (number === undefined) throw new TypeError(`${JSON.stringify(text.slice(0, 40))} is not a number`);
  return number;
}

function fixed(number: Decimal, places: number): string {
  if (!Number.isInteger(places) || places < 0 || places > limits.numberDigits)
    throw new RangeError(`The places must be a whole number from 0 to ${limits.numberDigits}`);
  const units = BigInt(String(number.times(new Decimal(1n, places)).round(0).toNumeric()));
  const digits = String(units < 0n ? -units : units).padStart(places + 1, '0');
  const point = digits.length - places;
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${places > 0 ? '.' : ''}${digits.slice(point)}`;
}

export type Operation =
  'sum' | 'minus' | 'times' | 'dividedBy' | 'modulo' | 'compare' | 'fixed' | 'nearest' | 'floor' | 'ceil';

/** The arithmetic of templates, for the code's `Decimal`. Numbers are texts both ways. */
export function reckon(operation: Operation, operands: string[]): string {
  const numbers = operands.map(read);
  if (operation === 'sum') return String(Decimal.sum(numbers).toNumeric());
  const [first, second] = numbers as [Numeric, Numeric];
  const left = Decimal.from(first);
  switch (operation) {
    case 'compare':
      return String(Math.sign(compareNumbers(first, second)));
    case 'fixed':
      return fixed(left, Number(second));
    case 'nearest':
    case 'floor':
    case 'ceil':
      return String(left.round(Math.trunc(Number(second)), operation).toNumeric());
    case 'minus':
    case 'times':
    case 'dividedBy':
    case 'modulo':
      return String(left[operation](Decimal.from(second)).toNumeric());
  }
}
