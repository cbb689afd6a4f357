const MINUTE_MILLISECONDS = 60_000;
/** Longer than any zone's distance from UTC, and shorter than any time between two changes of its clocks. */
const DAY_MILLISECONDS = 24 * 60 * MINUTE_MILLISECONDS;

/** When a zone's clocks show a time: once, twice, or never, because they jump past it `at` a moment. */
export type Showings = { at: number; again?: number; isSkipped?: boolean };

/** A time zone's clocks. What they show is written as the moment at which those of UTC show the same. */
export class WallClock {
  readonly #format: Intl.DateTimeFormat;

  /** Throws a `RangeError` for an unknown zone. */
  constructor(timeZone: string) {
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset', year: 'numeric' });
  }

  /** Nothing earlier than this is shown from a moment on. */
  earliestFrom(moment: number): number {
    return moment + Math.min(this.offsetAt(moment), this.offsetAt(moment + DAY_MILLISECONDS));
  }

  showings(shown: number): Showings {
    const before = this.offsetAt(shown - DAY_MILLISECONDS);
    const after = this.offsetAt(shown + DAY_MILLISECONDS);
    if (before === after) return { at: shown - before };
    const [at, again] = [shown - before, shown - after].filter((moment) => moment + this.offsetAt(moment) === shown);
    return at === undefined
      ? { at: this.#changeBetween(shown - after, shown - before), isSkipped: true }
      : { at, again };
  }

  /** The first whole minute that has the offset of the end. */
  #changeBetween(start: number, end: number): number {
    const offset = this.offsetAt(end);
    let [early, late] = [start, end];
    while (late - early > MINUTE_MILLISECONDS) {
      const middle = early + Math.floor((late - early) / MINUTE_MILLISECONDS / 2) * MINUTE_MILLISECONDS;
      if (this.offsetAt(middle) === offset) late = middle;
      else early = middle;
    }
    return late;
  }

  /** How many milliseconds they are ahead of UTC. */
  offsetAt(moment: number): number {
    const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(this.#format.format(moment)) ?? [];
    return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MILLISECONDS;
  }
}
