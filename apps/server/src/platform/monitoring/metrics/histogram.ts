/** Counts durations by their upper bounds, in seconds. It needs no library, so it can count before the first scrape. */
export class Histogram {
  readonly bounds: readonly number[];
  /** For each bound, how many were above the one before and not above this. */
  readonly counts: number[];
  count = 0;
  sum = 0;

  constructor(bounds: readonly number[]) {
    this.bounds = bounds;
    this.counts = bounds.map(() => 0);
  }

  add(seconds: number): void {
    this.count++;
    this.sum += seconds;
    const index = this.bounds.findIndex((bound) => seconds <= bound);
    if (index >= 0) this.counts[index] = (this.counts[index] as number) + 1;
  }
}
