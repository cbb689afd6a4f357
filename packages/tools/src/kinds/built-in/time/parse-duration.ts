import { Duration } from 'luxon';
import { invalidArguments, quoted } from '../../../failures.ts';

type Amount = [unit: string, count: number];

const LONGEST_DURATION = 200;

const unitSpellings = Object.entries({
  years: /^(y|yrs?|years?)$/,
  quarters: /^quarters?$/,
  months: /^(mos?|months?)$/,
  weeks: /^(w|wks?|weeks?)$/,
  days: /^(d|days?)$/,
  hours: /^(h|hrs?|hours?)$/,
  minutes: /^(mins?|minutes?)$/,
  seconds: /^(s|secs?|seconds?)$/,
  milliseconds: /^(ms|milliseconds?)$/,
});

function fromAmounts(amounts: Amount[]): Duration {
  const totals: Record<string, number> = {};
  for (const [spelled, count] of amounts) {
    const [unit] = unitSpellings.find(([, spelling]) => spelling.test(spelled.toLowerCase())) ?? [];
    if (!unit) {
      const units = unitSpellings.map(([name]) => name).join(', ');
      throw invalidArguments(`${quoted(spelled)} in add is not a unit of time. Use ${units}.`);
    }
    totals[unit] = (totals[unit] ?? 0) + Number(count);
  }
  return Duration.fromObject(totals);
}

/** Reads "1 day 2 hours" or "3 days ago". A sign holds until the next one. */
function writtenAmounts(text: string): Amount[] | undefined {
  const amounts: Amount[] = [];
  const phrase = text.replace(/ ago$/, '');
  let sign = phrase === text ? 1 : -1;
  const rest = phrase.replace(/([+-])? *(\d+(?:\.\d+)?) *([a-z]+)(?:,? and |[ ,]*)/giy, (_, given, count, unit) => {
    if (given) sign = given === '-' ? -1 : 1;
    amounts.push([unit, sign * Number(count)]);
    return '';
  });
  return rest === '' ? amounts : undefined;
}

export function parseDuration(add: string | Record<string, number>): Duration {
  if (typeof add !== 'string') return fromAmounts(Object.entries(add));
  const text = add.trim();
  if (text.length <= LONGEST_DURATION) {
    const iso = Duration.fromISO(text);
    if (iso.isValid && /\d/.test(text)) return iso;
    const amounts = writtenAmounts(text);
    if (amounts) return fromAmounts(amounts);
  }
  throw invalidArguments(`${quoted(text)} in add is not a duration. Write "P1DT2H", "-3 days" or {"months": 1}.`);
}
