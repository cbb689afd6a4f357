import type { RunSearch } from '../../../shell/search.ts';

/** The choice of the time filter that asks for a first and a last day. */
export const DATES = 'dates';

/** The choices of the time filter. */
export const periods = [
  { value: '', label: 'Any time', hours: undefined },
  { value: '1h', label: '1 h', hours: 1 },
  { value: '24h', label: '24 h', hours: 24 },
  { value: '7d', label: '7 days', hours: 7 * 24 },
  { value: '30d', label: '30 days', hours: 30 * 24 },
  { value: DATES, label: 'Dates', hours: undefined },
];

/** Which of the choices an address stands for. */
export function periodOf({ since = '', from, to }: RunSearch): string {
  return from || to ? DATES : since;
}

/** The start of a day in the reader's time zone, or of one after it. */
function midnight(day: string | undefined, daysLater: number): string | undefined {
  if (!day) return undefined;
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  // The API's times have years of four digits.
  return date.getUTCFullYear() <= 9999 ? date.toISOString() : undefined;
}

/** The moments between which the time filter lets runs through. Both of its days count, whole. */
export function timesOf(search: RunSearch): { since?: string; until?: string } {
  const hours = periods.find(({ value }) => value === periodOf(search))?.hours;
  if (hours !== undefined) return { since: new Date(Date.now() - hours * 3_600_000).toISOString() };
  return { since: midnight(search.from, 0), until: midnight(search.to, 1) };
}
