/** Every rate is counted over the last minute, wherever that begins. */
export const RATE_MILLISECONDS = 60_000;

/** A key, and the most times that it may be counted in any minute. */
export type Allowance = readonly [key: string, most: number];

/** How long until there is room, and the size of the allowance that is last to have it. */
export interface Refusal {
  milliseconds: number;
  most: number;
}

/** Where rates are counted. The same key in two groups is two counts. */
export interface RateCounts {
  /** Counts nothing. */
  check(group: string, allowances: readonly Allowance[]): Promise<Refusal | undefined>;
  /** Counts one under every key and gives the way to undo that, or counts nothing and refuses. */
  count(group: string, allowances: readonly Allowance[]): Promise<Refusal | (() => Promise<void>)>;
}
