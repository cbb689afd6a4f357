import { ExactInteger } from '../json/exact-integer.ts';
import type { Json } from '../json/json.ts';

type Numeric = number | string | ExactInteger;

/** `digits` × 10 ^ `exponent`. */
export interface Decimal {
  digits: bigint;
  exponent: number;
}

const numberText = /^\s*[+-]?(?:\d{1,100}(?:\.\d{0,100})?|\.\d{1,100})(?:[eE][+-]?\d{1,2})?\s*$/;
/** A double keeps any decimal of this many digits. */
const SAFE_DIGITS = 15;
const QUOTIENT_DIGITS = 40;

/** A number, or text that is one. */
export function isNumeric(value: Json): value is Numeric {
  return typeof value === 'string'
    ? numberText.test(value)
    : typeof value === 'number' || value instanceof ExactInteger;
}

function fitsDouble(value: Numeric): boolean {
  return typeof value === 'number' || (typeof value === 'string' && value.length <= SAFE_DIGITS);
}

function toDecimal(value: Numeric): Decimal {
  const text = String(value).trim();
  const power = text.search(/e/i);
  const mantissa = power < 0 ? text : text.slice(0, power);
  const point = mantissa.indexOf('.');
  const places = point < 0 ? 0 : mantissa.length - point - 1;
  return {
    digits: BigInt(mantissa.replace('.', '')),
    exponent: (power < 0 ? 0 : Number(text.slice(power + 1))) - places,
  };
}

function add(left: Decimal, right: Decimal): Decimal {
  const exponent = Math.min(left.exponent, right.exponent);
  const scaled = (term: Decimal): bigint => term.digits * 10n ** BigInt(term.exponent - exponent);
  return { digits: scaled(left) + scaled(right), exponent };
}

/** An integer exactly, and anything else as the nearest number. */
export function decimalToJson({ digits, exponent }: Decimal): Json {
  const scale = 10n ** BigInt(Math.abs(exponent));
  if (exponent >= 0) return ExactInteger.from(digits * scale);
  if (digits % scale === 0n) return ExactInteger.from(digits / scale);
  const nearest = Number(`${digits}e${exponent}`);
  return Number.isFinite(nearest) ? nearest : null;
}

/** The sum of the values as they are written, so that 0.1 + 0.2 is 0.3. */
export function sumOf(values: Numeric[]): Decimal {
  const byExponent = new Map<number, bigint>();
  const put = ({ digits, exponent }: Decimal): unknown =>
    byExponent.set(exponent, (byExponent.get(exponent) ?? 0n) + digits);
  // Most values are whole millionths, which doubles add exactly and many times faster than big integers.
  let millionths = 0;
  for (const value of values) {
    const number = fitsDouble(value) ? Number(value) : Number.NaN;
    const scaled = Math.round(number * 1e6);
    if (Math.abs(scaled) < 1e15 && scaled / 1e6 === number) millionths += scaled;
    else put(toDecimal(value));
    if (Math.abs(millionths) > 8e15) {
      put({ digits: BigInt(millionths), exponent: -6 });
      millionths = 0;
    }
  }
  const terms = [...byExponent].map(([exponent, digits]) => ({ digits, exponent }));
  return terms.reduce(add, { digits: BigInt(millionths), exponent: -6 });
}

/** A quotient, to more digits than a number can hold. */
export function divide({ digits, exponent }: Decimal, divisor: number): Decimal {
  return { digits: (digits * 10n ** BigInt(QUOTIENT_DIGITS)) / BigInt(divisor), exponent: exponent - QUOTIENT_DIGITS };
}

function compare(left: Numeric, right: Numeric): number {
  const rough = Number(left) - Number(right);
  if (rough || left === right || (fitsDouble(left) && fitsDouble(right))) return rough;
  const { digits, exponent } = toDecimal(right);
  return Number(add(toDecimal(left), { digits: -digits, exponent }).digits);
}

/** The greatest (1) or the least (-1) of one value or more. */
export function extremeOf(values: Numeric[], direction: 1 | -1): Json {
  const extreme = values.reduce((best, value) => (compare(value, best) * direction > 0 ? value : best));
  return typeof extreme === 'string' ? decimalToJson(toDecimal(extreme)) : extreme;
}
