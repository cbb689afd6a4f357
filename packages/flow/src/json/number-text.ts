import { limits } from '../limits.ts';
import { ExactDecimal, ExactInteger, type ExactNumber } from './exact-number.ts';

/** A number as `sign` × 0.`digits` × 10 ^ `magnitude`, with no zero at either end of its digits. */
export interface Scientific {
  sign: number;
  digits: string;
  magnitude: number;
}

/** The most digits that a double prints. */
export const DOUBLE_DIGITS = 17;
/** Of all decimals with 17 digits, only one in 100,000 is the print of one this short. */
const SHORT_DIGITS = 12;

const jsonNumber = /^-?(?:0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/** Takes apart a number that is written with digits, and perhaps a sign, a point and an exponent. */
export function toScientific(text: string): Scientific {
  const power = text.search(/e/i);
  const mantissa = text.slice(text[0] === '-' || text[0] === '+' ? 1 : 0, power < 0 ? undefined : power);
  const point = mantissa.indexOf('.');
  const all = point < 0 ? mantissa : mantissa.replace('.', '');
  const start = all.search(/[1-9]/);
  if (start < 0) return { sign: 0, digits: '', magnitude: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  const magnitude = (point < 0 ? all.length : point) - start + (power < 0 ? 0 : Number(text.slice(power + 1)));
  return { sign: text[0] === '-' ? -1 : 1, digits: all.slice(start, end), magnitude };
}

/** Reads a number as JSON writes it: as a `number` if that prints as the same value, and otherwise exactly. */
export function parseNumber(text: string): number | ExactNumber {
  const [found, fraction, exponent] = jsonNumber.exec(text) ?? [];
  if (!found) throw new SyntaxError('A number is malformed');
  const length = text.length - Number(text[0] === '-') - Number(Boolean(fraction)) - (exponent?.length ?? 0);
  if (length > limits.numberDigits || (exponent && Math.abs(Number(exponent.slice(1))) > limits.numberExponent)) {
    const most = `${limits.numberDigits} digits, with an exponent of up to ${limits.numberExponent}`;
    throw new SyntaxError(`The number ${text.slice(0, 40)} is past the limit of ${most}`);
  }
  if (!fraction && !exponent)
    return length <= 16 && Number.isSafeInteger(Number(text)) ? Number(text) : new ExactInteger(text);
  const nearest = Number(text);
  const printed = String(nearest);
  if (printed === text) return nearest;
  const isSame = Number.isFinite(nearest) && toScientific(printed).digits === toScientific(text).digits;
  return isSame ? nearest : new ExactDecimal(text);
}

/**
 * Reads a number from another program. PHP and C print a double with 16 or 17 digits, so that 19.99 comes as
 * 19.989999999999998. Exactly such a print of a short decimal is that decimal.
 */
export function parseForeignNumber(text: string): number | ExactNumber {
  const number = parseNumber(text);
  if (!(number instanceof ExactDecimal)) return number;
  const nearest = Number(text);
  const { digits } = toScientific(text);
  if (digits.length > DOUBLE_DIGITS || Number(nearest.toPrecision(SHORT_DIGITS)) !== nearest) return number;
  return toScientific(nearest.toPrecision(digits.length)).digits === digits ? nearest : number;
}

/** False for a JSON text in which `JSON.parse` is sure to round no number. */
export function mayRoundNumbers(json: string): boolean {
  return /\d[\d.]{15}|\de[+-]?\d{3,}(?![\w"-])/i.test(json);
}
