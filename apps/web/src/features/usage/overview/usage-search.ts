import type { UsageDimension, UsageQuery } from '@bridle/api';

const HOUR = 3600_000;

/** How many days each range covers. The shortest goes by the hour. */
export const ranges = { '24h': 1, '7d': 7, '30d': 30, '90d': 90 };

export const dimensions: Record<UsageDimension, string> = {
  flow: 'Flow',
  node: 'Node',
  tool: 'Tool',
  key: 'Key',
  customer: 'Customer',
};

/** What the overview shows, as its address holds it. */
export interface UsageSearch extends Pick<UsageQuery, 'flow' | 'key' | 'customer'> {
  range?: keyof typeof ranges;
  by?: UsageDimension;
}

export const DEFAULT_RANGE = '30d';

const text = (value: unknown): string | undefined => (value ? String(value) : undefined);

function oneOf<Name extends string>(choices: Record<Name, unknown>, value: unknown): Name | undefined {
  return Object.hasOwn(choices, String(value)) ? (value as Name) : undefined;
}

/** Keeps the search parameters that the overview understands. */
export function validateUsageSearch({ range, by, flow, key, customer }: Record<string, unknown>): UsageSearch {
  return {
    range: oneOf(ranges, range),
    by: oneOf(dimensions, by),
    flow: text(flow),
    key: text(key),
    customer: text(customer),
  };
}

/** What to ask the server. Days are counted back from the reader's midnight, or the first UTC hour after it. */
export function usageQuery(
  { range = DEFAULT_RANGE, by = 'flow', ...filter }: UsageSearch,
  now = Date.now(),
): Omit<UsageQuery, 'to'> {
  const interval = range === '24h' ? 'hour' : 'day';
  const midnight = Math.ceil(new Date(now).setHours(0, 0, 0, 0) / HOUR);
  const firstHour = interval === 'hour' ? Math.floor(now / HOUR) - 23 : midnight - 24 * (ranges[range] - 1);
  return { from: new Date(firstHour * HOUR).toISOString(), interval, by, ...filter };
}

/** A day is named for its middle, since a change of the clocks moves its start into the day before. */
export function middleOfDay(start: string): number {
  return Date.parse(start) + 12 * HOUR;
}
