import type { Json } from './json.ts';

/** The Nth long number is parsed as N times this. Every number that is left in the text is smaller. */
const STAND_IN_UNIT = 1e20;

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

/** Parses with stand-ins for the long numbers that `scanJson` found, which is many times faster than a reviver. */
export function parseExactly(text: string, longNumbers: readonly number[], parseNumber: (text: string) => Json): Json {
  if (longNumbers.length === 0) return JSON.parse(text);
  const numbers: Json[] = [];
  const pieces: string[] = [];
  let copied = 0;
  for (let index = 0; index < longNumbers.length; index += 2) {
    const start = longNumbers[index] as number;
    const end = longNumbers[index + 1] as number;
    numbers.push(parseNumber(text.slice(start, end)));
    // The space keeps a stand-in from joining what precedes it in a malformed text.
    pieces.push(text.slice(copied, start), ` ${numbers.length}e20`);
    copied = end;
  }
  pieces.push(text.slice(copied));
  return putBack(JSON.parse(pieces.join('')), numbers);
}
