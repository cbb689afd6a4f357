import type { Json } from '../json/json.ts';
import { type Filter, standardFilter } from './filter.ts';

const isoDate = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;
const mailDate = /^(\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(:\d\d)? (GMT|UTC?|[+-]\d{4})$/;
/** In the year 5138, so a larger number is milliseconds. */
const MOST_SECONDS = 1e11;

/** JavaScript finds a date in "Order 5", and reads one without a zone in the machine's. */
function toMilliseconds(value: Json, now: number): number {
  // "now" is the step's recorded start, so that a resumed step renders what was approved.
  if (value === 'now' || value === 'today') return now;
  const isSeconds = typeof value === 'number' || (typeof value === 'string' && /^\d{9,11}$/.test(value));
  if (isSeconds) return Math.abs(Number(value)) < MOST_SECONDS ? Number(value) * 1000 : Number.NaN;
  if (typeof value !== 'string') return Number.NaN;
  const iso = isoDate.exec(value);
  if (iso) return Date.parse(iso[1] || value.length === 10 ? value : `${value}Z`);
  return mailDate.test(value) ? Date.parse(value) : Number.NaN;
}

function onDate(name: string): Filter {
  const standard = standardFilter(name);
  return function (value, ...rest) {
    if (value === null) return null;
    const time = toMilliseconds(value, this.context.scope.now);
    if (Number.isNaN(time)) throw new Error(`"${name}" needs an ISO 8601 or RFC 2822 date, Unix seconds or "now"`);
    return standard.call(this, new Date(time).toISOString(), ...rest);
  };
}

const names = ['date', 'date_to_xmlschema', 'date_to_rfc822', 'date_to_string', 'date_to_long_string'];

/** Date filters that refuse what is ambiguous. */
export const dateFilters: Record<string, Filter> = Object.fromEntries(names.map((name) => [name, onDate(name)]));
