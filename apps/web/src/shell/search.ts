const runSearchKeys = ['flow', 'status', 'q', 'since', 'from', 'to', 'replays', 'customer', 'step', 'view'] as const;

/** The filters of the run list, and the step and view of the open run. */
export type RunSearch = Partial<Record<(typeof runSearchKeys)[number], string>>;

/** Keeps the run screens' search parameters that have a value. */
export function validateRunSearch(search: Record<string, unknown>): RunSearch {
  return Object.fromEntries(runSearchKeys.filter((key) => search[key]).map((key) => [key, String(search[key])]));
}

/** Reads a query string as text. The router's default reads JSON, which would round a long order number. */
export function parseSearch(query: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(query));
}

/** Writes a query string, leaving out empty values. */
export function stringifySearch(search: Record<string, string | undefined>): string {
  const query = new URLSearchParams(Object.entries(search).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return query.size > 0 ? `?${query}` : '';
}
