import { asText, type Json } from '../json/json.ts';
import { compareNumbers, compareTexts, type Numeric, readNumber } from './numeral.ts';
import { assertUnmasked, describeValue, remedyFor } from './refusals.ts';
import { readTime, readUnixTime, type Time } from './time.ts';

/** A value, read for ordering. A `figure` is a text that looks like an amount or a date, and cannot be read as one. */
export type Ordered = { value: Json | undefined } & (
  | { kind: 'number'; key: Numeric }
  | { kind: 'time' | 'clock' | 'boolean'; key: Time }
  | { kind: 'text' | 'figure'; key: string }
  | { kind: 'none'; key?: undefined }
);

const LONGEST_FIGURE = 60;
/** In 1973. A smaller number beside a time is more likely a year, or a date without its hyphens. */
const LEAST_UNIX_SECONDS = 1e8;

const yearAndMonth = /^\d{4}-\d\d$/;
const clock = /^(\d\d?):([0-5]\d)(?::([0-5]\d)(\.\d+)?)?$/;
const dateWords =
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|(?:s|nes|rs|ur)?day)?\b|\b(?:[ap]m|at)\b|(?<=\d)(?:st|nd|rd|th|t)(?![a-z])/gi;
/** Digits and signs, perhaps after a currency's letters, or before those of a currency, a unit or a zone. */
const figure = /^(?:\p{L}{1,3}(?=\.?[\s\p{Sc}]))?(?=\P{L}*\d)\P{L}+\p{L}{0,4}\.?$/u;
/** Such as 2024-001, 12-A or 555-0100, unless it may be a date. */
const code = /^(?!.*(?<!\d)(?:\d\d?-(?:\d{0,2}-\d|\d{4}(?!\d))|\d{4}-\d{0,2}-\d)).*\d-\w/;

function readText(value: string): Ordered {
  assertUnmasked(value);
  const text = value.length > LONGEST_FIGURE || !/\d/.test(value) ? '' : value.trim();
  if (!text) return { value, kind: 'text', key: value };
  const time = readTime(yearAndMonth.test(text) ? `${text}-01` : text);
  if (time) return { value, kind: 'time', key: time };
  const [isClock, hours, minutes, seconds = 0, fraction = 0] = clock.exec(text) ?? [];
  if (isClock)
    return {
      value,
      kind: 'clock',
      key: [Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds), Number(fraction)],
    };
  const bare = text.replace(dateWords, '');
  return { value, kind: figure.test(bare) && !code.test(bare) ? 'figure' : 'text', key: value };
}

/** Reads a value once, for any number of comparisons. */
export function toOrdered(value: Json | undefined): Ordered {
  const number = readNumber(value);
  if (number !== undefined) return { value, kind: 'number', key: number };
  if (typeof value === 'string') return readText(value);
  return typeof value === 'boolean' ? { value, kind: 'boolean', key: [Number(value), 0] } : { value, kind: 'none' };
}

/** Beside a time, a number is Unix seconds, and a text of four digits is the start of a year. */
function timeOf({ kind, key, value }: Ordered): Time | undefined {
  if (kind === 'time') return key;
  if (typeof value === 'string' && /^\d{4}$/.test(value)) return readTime(`${value}-01-01`);
  return kind === 'number' && Number(key) >= LEAST_UNIX_SECONDS ? readUnixTime(value as Json) : undefined;
}

const isWords = ({ kind }: Ordered): boolean => kind === 'text' || kind === 'figure';

/** Negative, zero or positive, as the first comes before, with or after the second. Undefined when that has no meaning. */
export function compare(left: Ordered, right: Ordered): number | undefined {
  if (left.kind === 'number' && right.kind === 'number') return compareNumbers(left.key, right.key);
  if (isWords(left) && isWords(right)) {
    const areFigures = left.kind === 'figure' && right.kind === 'figure' && left.key !== right.key;
    return areFigures ? undefined : compareTexts(left.key as string, right.key as string);
  }
  const [a, b] = (left.kind === right.kind ? [left.key, right.key] : [timeOf(left), timeOf(right)]) as Time[];
  return a && b && (a[0] - b[0] || a[1] - b[1]);
}

/** Among names or codes, "1984" and "3M" are names too. */
export function areMostlyWords(keys: Ordered[]): boolean {
  const words = keys.filter(({ kind }) => kind === 'text');
  return words.length * 2 > keys.length && keys.every(({ value }) => typeof value === 'string');
}

const naturalRanks = { number: 0, time: 1, clock: 2, boolean: 3, figure: 4, text: 4, none: 5 };

/** Never fails: values of different kinds are kept apart, and what is null or missing comes last. */
export function naturalOrder(left: Ordered, right: Ordered): number {
  if (typeof left.key === 'string' && typeof right.key === 'string') return compareTexts(left.key, right.key);
  const apart = naturalRanks[left.kind] - naturalRanks[right.kind];
  return apart || (compare(left, right) ?? compareTexts(asText(left.value), asText(right.value)));
}

/** Words are then ordered whatever their case. */
export function withoutCase(ordered: Ordered): Ordered {
  return ordered.kind === 'text' || ordered.kind === 'figure'
    ? { ...ordered, key: ordered.key.toLowerCase() }
    : ordered;
}

/** From the kind that is most likely the mistake, when two values have no order. */
const suspects = ['none', 'figure', 'boolean', 'text', 'clock', 'number', 'time'];

function remedyBeside({ value, kind }: Ordered, other: Ordered): string {
  const times = 'Write a time as ISO 8601, RFC 2822 or Unix seconds';
  if (kind !== 'none' && other.kind === 'time') return times;
  return other.kind === 'figure' && kind === 'figure' ? `${remedyFor(value)}. ${times}` : remedyFor(value);
}

/** Like `compare`, but an order that has no meaning is an error, which calls the two values by their `names`. */
export function compareOrFail(
  left: Ordered,
  right: Ordered,
  names: readonly [string, string],
  remedy?: string,
): number {
  const order = compare(left, right);
  if (order !== undefined) return order;
  const isLeft = suspects.indexOf(left.kind) <= suspects.indexOf(right.kind);
  const [name, odd, other] = isLeft ? [names[0], left, right] : [names[1], right, left];
  const shown = describeValue(odd.value);
  const subject = name === shown ? `The value ${name}` : `The value of ${name} is ${shown}, which`;
  throw new Error(
    `${subject} cannot be ordered against ${describeValue(other.value)}. ${remedy ?? remedyBeside(odd, other)}`,
  );
}
