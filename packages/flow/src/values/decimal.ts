import { DOUBLE_DIGITS, parseNumber, toScientific } from '../json/number-text.ts';
import { limits } from '../limits.ts';
import type { Numeric } from './numeral.ts';

export type Rounding = 'floor' | 'ceil' | 'nearest';

/** A quotient that never ends keeps this many places, however large it is. */
const QUOTIENT_PLACES = 6;
/** A result that would take more zeros is written with an exponent. */
const MOST_ZEROS = 100;
/** A step on the way may be longer than a result. */
const WORKING_DIGITS = 4 * limits.numberDigits;
const WORKING_BOUND = 1n << BigInt(Math.ceil(WORKING_DIGITS * Math.log2(10)));

function tooLong(): RangeError {
  const most = `${limits.numberDigits} digits, with an exponent of up to ${limits.numberExponent}`;
  return new RangeError(`The result is past the limit of ${most}. Round it on the way`);
}

function powerOfTen(power: number): bigint {
  if (power > WORKING_DIGITS) throw tooLong();
  return 10n ** BigInt(power);
}

const absolute = (value: bigint): bigint => (value < 0n ? -value : value);
const lengthOf = (value: bigint): number => absolute(value).toString().length;

/** Writes 0.`digits` × 10 ^ `magnitude`. */
function spell(digits: string, magnitude: number): string {
  const zeros = Math.max(1 - magnitude, magnitude - digits.length, 0);
  if (zeros > Math.min(MOST_ZEROS, limits.numberDigits - digits.length)) return `${spell(digits, 1)}e${magnitude - 1}`;
  if (magnitude <= 0) return `0.${'0'.repeat(-magnitude)}${digits}`;
  if (magnitude >= digits.length) return digits.padEnd(magnitude, '0');
  return `${digits.slice(0, magnitude)}.${digits.slice(magnitude)}`;
}

/**
 * `digits` × 10 ^ `exponent` / `divisor`. Every operation is exact, since a division is carried out only when the value
 * is rounded or written: 100 / 3 × 3 is 100.
 */
export class Decimal {
  readonly digits: bigint;
  readonly exponent: number;
  readonly divisor: bigint;

  constructor(digits: bigint, exponent: number, divisor: bigint = 1n) {
    if (absolute(digits) > WORKING_BOUND || divisor > WORKING_BOUND) throw tooLong();
    this.digits = digits;
    this.exponent = digits === 0n ? 0 : exponent;
    this.divisor = divisor;
  }

  /** A `number` counts as the decimal that it prints as, so 0.1 is a tenth. */
  static from(value: Numeric): Decimal {
    if (Number.isSafeInteger(value)) return new Decimal(BigInt(value as number), 0);
    const { sign, digits, magnitude } = toScientific(String(value));
    return new Decimal(BigInt(digits) * BigInt(sign), magnitude - digits.length);
  }

  static sum(values: Iterable<Numeric>): Decimal {
    let total = new Decimal(0n, 0);
    // Most values are whole millionths, which doubles add exactly and many times faster than big integers.
    let millionths = 0;
    const others = new Map<number, bigint>();
    for (const value of values) {
      const scaled = typeof value === 'number' ? Math.round(value * 1e6) : Number.NaN;
      if (Math.abs(scaled) < 1e15 && scaled / 1e6 === value) millionths += scaled;
      else {
        const { digits, exponent } = Decimal.from(value);
        others.set(exponent, (others.get(exponent) ?? 0n) + digits);
        if (others.size > limits.numberDigits) throw tooLong();
      }
      if (Math.abs(millionths) > 8e15) {
        total = total.plus(new Decimal(BigInt(millionths), -6));
        millionths = 0;
      }
    }
    for (const [exponent, digits] of others) total = total.plus(new Decimal(digits, exponent));
    return total.plus(new Decimal(BigInt(millionths), -6));
  }

  negated(): Decimal {
    return new Decimal(-this.digits, this.exponent, this.divisor);
  }

  abs(): Decimal {
    return this.digits < 0n ? this.negated() : this;
  }

  plus(other: Decimal): Decimal {
    if (this.digits === 0n || other.digits === 0n) return this.digits === 0n ? other : this;
    const exponent = Math.min(this.exponent, other.exponent);
    const scaled = (term: Decimal, by: bigint): bigint => term.digits * by * powerOfTen(term.exponent - exponent);
    return new Decimal(
      scaled(this, other.divisor) + scaled(other, this.divisor),
      exponent,
      this.divisor * other.divisor,
    );
  }

  minus(other: Decimal): Decimal {
    return this.plus(other.negated());
  }

  times(other: Decimal): Decimal {
    return new Decimal(this.digits * other.digits, this.exponent + other.exponent, this.divisor * other.divisor);
  }

  dividedBy({ digits, exponent, divisor }: Decimal): Decimal {
    if (digits === 0n) throw new RangeError('A number cannot be divided by zero');
    return this.times(new Decimal(digits < 0n ? -divisor : divisor, -exponent, absolute(digits)));
  }

  /** The remainder, which has the sign of `other`. */
  modulo(other: Decimal): Decimal {
    return this.minus(other.times(this.dividedBy(other).round(0, 'floor')));
  }

  /** To the nearest, a half goes away from zero. */
  round(places: number, rounding: Rounding = 'nearest'): Decimal {
    // Beyond this shift all is less than half a unit, so a further one changes nothing.
    const shift = Math.max(this.exponent + places, -lengthOf(this.digits) - 1);
    if (shift >= 0 && this.divisor === 1n) return this;
    const dividend = this.digits * powerOfTen(Math.max(shift, 0));
    const divisor = this.divisor * powerOfTen(Math.max(-shift, 0));
    const rest = dividend % divisor;
    const goesAway =
      rounding === 'nearest' ? absolute(rest) * 2n >= divisor : rounding === 'ceil' ? rest > 0n : rest < 0n;
    return new Decimal(dividend / divisor + (goesAway ? rest / absolute(rest) : 0n), -places);
  }

  /** The value, exact unless it is a quotient that never ends. */
  toNumeric(): Numeric {
    if (this.divisor !== 1n) return this.#quotient();
    const { sign, digits, magnitude } = toScientific(`${this.digits}e${this.exponent}`);
    if (sign === 0) return 0;
    if (digits.length > limits.numberDigits || Math.abs(magnitude - 1) > limits.numberExponent) throw tooLong();
    return parseNumber(`${sign < 0 ? '-' : ''}${spell(digits, magnitude)}`);
  }

  #quotient(): Numeric {
    const { digits, exponent, divisor } = this;
    // A quotient that ends does so within as many places as its divisor has factors of 2 or of 5.
    const extra = divisor.toString(2).length;
    const scaled = digits * powerOfTen(extra);
    if (scaled % divisor === 0n) return new Decimal(scaled / divisor, exponent - extra).toNumeric();
    const magnitude = lengthOf(digits) + exponent - lengthOf(divisor);
    const roundedTo = (count: number): Numeric => this.round(count - magnitude).toNumeric();
    const wholeDigits = magnitude < limits.numberDigits - DOUBLE_DIGITS ? magnitude : 0;
    if (wholeDigits + QUOTIENT_PLACES >= DOUBLE_DIGITS) return roundedTo(wholeDigits + QUOTIENT_PLACES);
    return Math.abs(magnitude) < 300 ? Number(String(roundedTo(3 * DOUBLE_DIGITS))) : roundedTo(DOUBLE_DIGITS);
  }
}
