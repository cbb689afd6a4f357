import { plural } from '../../../format.ts';

const DAY_MILLISECONDS = 86_400_000;

/** How long a key may last, in days. */
export const lifetimes = [
  { value: '', label: 'Never' },
  ...[1, 7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${plural(days, 'day')}` })),
];

export function expiryIn(days: string): string | undefined {
  return days ? new Date(Date.now() + Number(days) * DAY_MILLISECONDS).toISOString() : undefined;
}
