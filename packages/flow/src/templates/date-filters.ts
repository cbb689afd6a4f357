import { asText, type Json } from '../json/json.ts';
import { assertUnmasked } from '../values/refusals.ts';
import { readTime, readUnixTime, type Time } from '../values/time.ts';
import { type Filter, standardFilter } from './filter.ts';

/** Liquid takes some microseconds for each part of a format, and cannot be stopped. */
const LONGEST_FORMAT = 10_000;

function toTime(value: Json, now: number): Time | undefined {
  // "now" is the step's recorded start, so that a resumed step renders what was approved.
  if (value === 'now' || value === 'today') return [now, 0];
  assertUnmasked(value);
  return readUnixTime(value) ?? (typeof value === 'string' ? readTime(value) : undefined);
}

function onDate(name: string): Filter {
  const standard = standardFilter(name);
  return function (value, ...rest) {
    if (value === null) return null;
    const time = toTime(value, this.context.scope.now);
    if (!time) throw new Error(`"${name}" needs an ISO 8601 or RFC 2822 date, Unix seconds or "now"`);
    if (asText(rest[0]).length > LONGEST_FORMAT) throw new Error(`A format has at most ${LONGEST_FORMAT} characters`);
    const [milliseconds, fraction] = time;
    return standard.call(this, new Date(milliseconds + Math.floor(fraction * 1000 + 1e-9)).toISOString(), ...rest);
  };
}

const names = ['date', 'date_to_xmlschema', 'date_to_rfc822', 'date_to_string', 'date_to_long_string'];

/** Date filters that refuse what is ambiguous. */
export const dateFilters: Record<string, Filter> = Object.fromEntries(names.map((name) => [name, onDate(name)]));
