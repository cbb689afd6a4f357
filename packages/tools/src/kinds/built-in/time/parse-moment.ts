import { type ExactNumber, finalFailure } from '@bridle/flow';
import { DateTime, type Zone } from 'luxon';
import { quoted } from '../../../failures.ts';

/** As seconds this is the year 5138, and as milliseconds 1973. */
const LEAST_MILLISECONDS = 1e11;
const LONGEST_DATE = 100;
const writtenFormats = ['d MMMM yyyy', 'd MMM yyyy', 'MMMM d, yyyy', 'MMM d, yyyy', 'yyyy/M/d'];

function invalidDate(at: string, cause: string): never {
  throw finalFailure('invalid_date', `${quoted(at)} ${cause}.`);
}

function fromSeconds(at: string, zone: Zone): DateTime {
  if (Math.abs(Number(at)) < LEAST_MILLISECONDS) return DateTime.fromSeconds(Number(at), { zone });
  return invalidDate(at, 'is too large for Unix seconds. If it is in milliseconds, divide it by 1000');
}

/** Each reading that is tried, in order. A date with an offset keeps it, so that one without can be told apart. */
function* readings(text: string, zone: Zone): Iterable<DateTime> {
  const options = { zone, setZone: true, locale: 'en-US' };
  // Luxon would read a bare time as today, by the machine's clock.
  if (/^\d{4}(-\d\d(-|$)|-?W|-?\d{3}|$)/.test(text)) {
    yield DateTime.fromISO(text.replace(/^([\d-]+) (?=\d)/, '$1T'), options);
    yield DateTime.fromSQL(text, options);
  }
  yield DateTime.fromRFC2822(text, options);
  yield DateTime.fromHTTP(text, options);
  for (const format of writtenFormats) yield DateTime.fromFormat(text, format, options);
}

function fromText(text: string, zone: Zone): DateTime {
  if (/^\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b/.test(text)) {
    invalidDate(text, 'is ambiguous: some countries put the day first, and some the month. Write it as YYYY-MM-DD');
  }
  for (const moment of text.length <= LONGEST_DATE ? readings(text, zone) : []) {
    // When clocks go back an hour comes twice. Luxon would choose by the season in which it runs.
    if (moment.isValid) return DateTime.min(moment, ...moment.getPossibleOffsets()).setZone(zone);
    if (moment.invalidReason !== 'unparsable') invalidDate(text, `is not a real date: ${moment.invalidExplanation}`);
  }
  return invalidDate(
    text,
    'is not a date. Write it as 2024-01-31, 2024-01-31T09:30:00Z, an RFC 2822 date or Unix seconds',
  );
}

/** Reads a date. One with no offset of its own is a time on the clocks of `zone`. */
export function parseMoment(at: string | number | ExactNumber, zone: Zone): DateTime {
  const text = String(at).trim();
  // Up to eight digits are a year or a date in ISO 8601.
  const isSeconds = typeof at !== 'string' || /^-?\d{9,}(\.\d+)?$/.test(text);
  return isSeconds ? fromSeconds(text, zone) : fromText(text, zone);
}
