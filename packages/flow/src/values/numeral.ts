import { ExactNumber } from '../json/exact-number.ts';
import type { Json } from '../json/json.ts';
import { parseNumber, toScientific } from '../json/number-text.ts';
import { limits } from '../limits.ts';

export type Numeric = number | ExactNumber;

const shortNumeral = /^-?\d{1,9}(?:\.\d{1,6})?$/;
const numeral = /^([+-]?)(?=\.?\d)0*([1-9]\d*)?(?:\.(\d*))?(e[+-]?\d{1,8})?$/i;
/** Commas part thousands, or India's lakhs. One comma and no point, as in 1,200, may be a decimal comma. */
const grouped = /^[+-]?(?!\d+,\d+$)[1-9](?:\d{0,2}(?:,\d{3})+|\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/;
const withDecimalComma = /^\s*[+-]?\d[\d.]*,\d+\s*$/;

export function isNumber(value: unknown): value is Numeric {
  return typeof value === 'number' || value instanceof ExactNumber;
}

function readText(text: string): Numeric | undefined {
  if (shortNumeral.test(text)) return Number(text);
  if (text.length > limits.numberDigits) return undefined;
  const trimmed = text.trim().replace(/^−/, '-');
  const [found, sign, whole, fraction, exponent = ''] =
    numeral.exec(grouped.test(trimmed) ? trimmed.replaceAll(',', '') : trimmed) ?? [];
  if (!found) return undefined;
  return parseNumber(`${sign === '-' ? sign : ''}${whole || 0}${fraction ? `.${fraction}` : ''}${exponent}`);
}

/** A number, or the one that a text spells beyond doubt. */
export function readNumber(value: Json | undefined): Numeric | undefined {
  if (typeof value === 'string') return readText(value);
  return isNumber(value) ? value : undefined;
}

/** What a text such as 1,200 or 1.200,50 most likely spells. Its value depends on the writer's country. */
export function guessNumber(value: Json | undefined): Numeric | undefined {
  if (typeof value !== 'string' || !withDecimalComma.test(value)) return undefined;
  return readText(`${value.trim()}.0`) ?? readText(value.replaceAll('.', '').replace(',', '.'));
}

/** Negative, zero or positive, as the first is less than, equal to or greater than the second. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  if (typeof left === 'number' && typeof right === 'number') return left < right ? -1 : Number(left > right);
  const [a, b] = [toScientific(String(left)), toScientific(String(right))];
  return a.sign - b.sign || a.sign * (a.magnitude - b.magnitude || compareTexts(a.digits, b.digits));
}

/** The same for texts, by their UTF-16 units, which is the same on every machine. */
export function compareTexts(left: string, right: string): number {
  return left < right ? -1 : Number(left > right);
}
