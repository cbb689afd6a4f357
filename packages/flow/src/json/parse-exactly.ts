import { ExactInteger } from './exact-integer.ts';
import type { Json } from './json.ts';

/** The Nth large number is parsed as N times this. Every number that is left in the text is smaller. */
const STAND_IN_UNIT = 1e20;
const MOST_DIGITS = 4096;

const integer = /^-?[1-9]\d*$/;
const anyNumber = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

function readNumber(source: string): number | ExactInteger {
  const digits = source.length - Number(source.startsWith('-'));
  if (digits <= MOST_DIGITS && integer.test(source))
    return digits === 16 && Number.isSafeInteger(Number(source)) ? Number(source) : new ExactInteger(source);
  if (!anyNumber.test(source)) throw new SyntaxError('A number is malformed');
  if (Number.isFinite(Number(source))) return Number(source);
  throw new SyntaxError(`The number ${source.slice(0, 40)} is too large`);
}

function putBack(value: Json, numbers: readonly Json[]): Json {
  if (typeof value === 'number')
    return value < STAND_IN_UNIT ? value : (numbers[Math.round(value / STAND_IN_UNIT) - 1] as Json);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) value[index] = putBack(value[index] as Json, numbers);
  } else if (typeof value === 'object' && value !== null) {
    const object = value as Record<string, Json>;
    for (const key in object) object[key] = putBack(object[key] as Json, numbers);
  }
  return value;
}

/** Parses with stand-ins for the large numbers that `scanJson` found, which is many times faster than a reviver. */
export function parseExactly(text: string, largeNumbers: readonly number[]): Json {
  if (largeNumbers.length === 0) return JSON.parse(text);
  const numbers: Json[] = [];
  const pieces: string[] = [];
  let copied = 0;
  for (let index = 0; index < largeNumbers.length; index += 2) {
    const start = largeNumbers[index] as number;
    const end = largeNumbers[index + 1] as number;
    numbers.push(readNumber(text.slice(start, end)));
    pieces.push(text.slice(copied, start), `${numbers.length}e20`);
    copied = end;
  }
  pieces.push(text.slice(copied));
  return putBack(JSON.parse(pieces.join('')), numbers);
}
