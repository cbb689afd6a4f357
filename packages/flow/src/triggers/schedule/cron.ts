import { Cron, type CronField, CronPattern } from 'croner';
import { orUndefined } from '../../error.ts';
import type { Schedule } from './schema.ts';
import { WallClock } from './wall-clock.ts';

/** When a schedule fires. */
export type Timing = Pick<Schedule, 'cron' | 'timezone'>;

/** What is wrong with each part of a timing. */
export type TimingFaults = Partial<Timing>;

const MINUTE_MILLISECONDS = 60_000;
const options = { mode: '5-part' } as const;
const nicknames = ['@hourly', '@daily', '@midnight', '@weekly', '@monthly', '@yearly', '@annually'];

const fieldRules: Partial<Record<CronField, string>> = {
  minute: 'a minute: 0 to 59',
  hour: 'an hour: 0 to 23',
  day: 'a day of the month: 1 to 31, or L for the last',
  month: 'a month: 1 to 12, or JAN to DEC',
  dayOfWeek: 'a day of the week: 0 to 7, or SUN to SAT',
};

/** The fields as they were meant: a word processor turns a hyphen into a dash. */
function fieldsOf(cron: string): string[] {
  return cron.replace(/[‐-―−]/g, '-').match(/\S+/g) ?? [];
}

/**
 * The times of a valid timing that come after a moment, in epoch milliseconds. What runs in every hour follows real
 * time. Any other time fires once: when the clocks first show it, or jump past it.
 *
 * croner is asked only which readings of a clock fit. Its own time zones drop a skipped time of a list or a step, and
 * any that is skipped just before midnight.
 */
export function* timesAfter({ cron, timezone }: Timing, moment: number): Generator<number, undefined> {
  const pattern = fieldsOf(cron).join(' ');
  const readings = new Cron(pattern, { ...options, utcOffset: 0 });
  const keepsPace = new CronPattern(pattern, undefined, options).hour.every(Boolean);
  const clock = new WallClock(timezone.trim());
  const repeats: number[] = [];
  let last = moment;
  for (let shown = readings.nextRun(new Date(clock.earliestFrom(moment))); shown; shown = readings.nextRun(shown)) {
    const { at, again, isSkipped } = clock.showings(shown.getTime());
    if (keepsPace && isSkipped) continue;
    const passed = repeats.splice(0, repeats.findLastIndex((time) => time < at) + 1);
    if (keepsPace && again !== undefined) repeats.push(again);
    for (const time of [...passed, at].filter((each) => each > last)) {
      last = time;
      yield time;
    }
  }
}

export function nextTime(timing: Timing, moment: number): number | undefined {
  return timesAfter(timing, moment).next().value;
}

/** The last time up to a moment, given an `earlier` one. It costs the logarithm of how far back that is. */
export function latestTime(timing: Timing, earlier: number, moment: number): number {
  let [latest, end] = [earlier, moment];
  while (end - latest >= MINUTE_MILLISECONDS) {
    const middle = Math.floor((latest + end) / 2);
    const time = nextTime(timing, middle);
    if (time !== undefined && time <= moment) latest = time;
    else end = middle;
  }
  return latest;
}

/** A valid timing in words, such as "At 09:00, on Monday." */
export function describeTiming({ cron }: Timing): string {
  return new Cron(fieldsOf(cron).join(' '), options).describe() ?? '';
}

function cronFault(cron: string): string | undefined {
  const fields = fieldsOf(cron);
  const pattern = fields.join(' ');
  if (nicknames.includes(pattern.toLowerCase())) return undefined;
  if (pattern.startsWith('@')) return `There is no ${fields[0]}. There are ${nicknames.join(', ')}.`;
  if (fields.length !== 5) {
    const extra = fields.length > 5 ? ' Seconds and years are not supported.' : '';
    return `Write five fields, not ${fields.length}: minute, hour, day of the month, month and day of the week, as in 0 9 * * MON-FRI.${extra}`;
  }
  // croner would read it as a date.
  if (pattern.includes(':')) return 'Write the minute and the hour as two fields: 09:30 is 30 9 * * *.';
  const result = Cron.validate(pattern, options);
  if (!result.valid) {
    const place = Object.keys(fieldRules).indexOf(result.field ?? '');
    if (!result.field || place < 0) return `${result.message.replace(/^CronPattern: /, '')}.`;
    return `"${fields[place]}" does not fit ${fieldRules[result.field]}, alone or as in 1,5 or 1-5 or */5. A range runs upwards.`;
  }
  return nextTime({ cron, timezone: 'UTC' }, Date.now()) ? undefined : 'That day never comes.';
}

function timezoneFault(timezone: string): string | undefined {
  // An offset ignores daylight saving, and an abbreviation misleads: BST would be Bangladesh.
  if (/\/|^(UTC|GMT)$/i.test(timezone) && orUndefined(() => new WallClock(timezone))) return undefined;
  return `"${timezone}" is not the name of a time zone. Name a place, as in Europe/Berlin, or UTC.`;
}

/** Says what is wrong with each part. It is empty for a valid timing. */
export function checkTiming(timing: Timing): TimingFaults {
  const [cron, timezone] = [cronFault(timing.cron), timezoneFault(timing.timezone.trim())];
  return { ...(cron && { cron }), ...(timezone && { timezone }) };
}
