import type { Json } from '../json/json.ts';
import { isNumber } from './numeral.ts';

const isoTime =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d)(?:(:\d\d)(\.\d+)?)? ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)?)?$/i;
const mailTime = /^(\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(:\d\d)? (GMT|UTC?|[+-]\d{4})$/;
/** In the year 5138, so a larger number is milliseconds. */
const MOST_SECONDS = 1e11;

/** Milliseconds since 1970 to the whole second, and the fraction of a second, which may be finer than they are. */
export type Time = [milliseconds: number, fraction: number];

/** Reads ISO 8601 or RFC 2822. JavaScript alone finds a date in "Order 5", and reads one without a zone in the machine's. */
export function readTime(text: string): Time | undefined {
  const [iso, year, month, day, clock = '00:00', seconds = ':00', fraction = 0, hours = '+00', minutes = '00'] =
    isoTime.exec(text) ?? [];
  if (!iso && !mailTime.test(text)) return undefined;
  const time = Date.parse(iso ? `${year}-${month}-${day}T${clock}${seconds}${hours}:${minutes}` : text);
  return Number.isNaN(time) ? undefined : [time, Number(fraction)];
}

/** The same, but only for a day that exists. JavaScript takes February 30 for a day in March. */
export function readRealTime(text: string): Time | undefined {
  const time = readTime(text);
  const day = time && /^\d{4}.\d\d.(29|3\d)/.exec(text);
  return day && new Date(day[0].replaceAll('/', '-')).getUTCDate() !== Number(day[1]) ? undefined : time;
}

/** Reads a number as Unix seconds. As text it needs nine digits, since fewer may be a year or a date. */
export function readUnixTime(value: Json): Time | undefined {
  if (!isNumber(value) && !(typeof value === 'string' && /^\d{9,11}(\.\d+)?$/.test(value))) return undefined;
  const seconds = Number(value);
  if (Math.abs(seconds) >= MOST_SECONDS) return undefined;
  return [Math.floor(seconds) * 1000, Number((seconds - Math.floor(seconds)).toFixed(6))];
}
