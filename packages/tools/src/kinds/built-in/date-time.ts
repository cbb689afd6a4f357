import { finalFailure } from '@bridle/flow';
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';
import { invalidArguments, quoted } from '../../failures.ts';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';
import { parseDuration } from './time/parse-duration.ts';
import { parseMoment } from './time/parse-moment.ts';

const LONGEST_FORMAT = 1000;
const LARGEST_OFFSET_MINUTES = 14 * 60;

/** Minutes beside a year or a day, as in "yyyy-mm-dd", or a month beside an hour or seconds, as in "HH:MM". */
const swappedCase = /[yd][-/.]?m|(?<![Hh:.m-])m+[-/.]?[yd]|d m+ y|y m+ d|mmm|[Hh]:M|M:s/;

/** Checking a zone's name is slow. Only real ones are kept, so that callers cannot fill the map. */
const zones = new Map<string, Zone>([['utc', FixedOffsetZone.utcInstance]]);

/** Luxon takes any two digits for the hours and for the minutes. */
function parseOffset(name: string): Zone | undefined {
  const zone = FixedOffsetZone.parseSpecifier(name.replace(/^(?=[+-])/, 'UTC'));
  if (zone && (Math.abs(zone.offset(0)) > LARGEST_OFFSET_MINUTES || /:[6-9]/.test(name))) {
    throw invalidArguments(`${quoted(name)} is not a time zone. No offset is beyond 14:00, or has over 59 minutes.`);
  }
  return zone;
}

function parseZone(name: string): Zone {
  const key = name.toLowerCase();
  const known = zones.get(key) ?? parseOffset(name);
  if (known) return known;
  if (!IANAZone.isValidZone(name)) {
    throw invalidArguments(`${quoted(name)} is not a time zone. Use an IANA name, such as Europe/Paris.`);
  }
  return zones.getOrInsert(key, IANAZone.create(name));
}

/** Luxon would print the patterns of Moment and strftime as nonsense, with no error. */
function checkFormat(format: string): void {
  const tokens = format.length <= LONGEST_FORMAT ? format.replace(/'[^']*'/g, "'") : undefined;
  if (tokens && swappedCase.test(tokens)) {
    throw invalidArguments(`${quoted(format)} mixes up MM, the month, and mm, the minutes. Write "yyyy-MM-dd HH:mm".`);
  }
  if (tokens && !/YY|%[a-zA-Z]|\bDo\b|MM\W?DD|DD\W?MM/.test(tokens)) return;
  throw invalidArguments(
    `${quoted(format)} is not a Luxon pattern. Write the year as yyyy and the day as dd, as in "yyyy-MM-dd HH:mm".`,
  );
}

export const dateTime: BuiltIn<'date_time'> = withNeeds(['clock'], ({ at, add, timezone, format }, { now }) => {
  const zone = parseZone(timezone?.trim() || 'UTC');
  const duration = add === undefined ? undefined : parseDuration(add);
  if (format) checkFormat(format);

  return () => {
    const start = at === undefined ? DateTime.fromMillis(now, { zone }) : parseMoment(at, zone);
    const moment = duration ? start.plus(duration) : start;
    const iso = moment.toISO();
    if (iso === null) throw finalFailure('invalid_date', 'The date is out of range once the duration is added.');
    return { iso, formatted: format ? moment.toFormat(format, { locale: 'en-US' }) : iso };
  };
});
