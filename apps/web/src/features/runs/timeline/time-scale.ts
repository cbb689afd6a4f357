import type { RunState } from '@bridle/flow';
import type { Span } from '../steps.ts';

/** Lays a run's time along a line from 0 to 1. */
export interface TimeScale {
  position(time: number): number;
  /** The waits that are drawn shorter than they were. */
  bands: { from: number; to: number; milliseconds: number }[];
  /** Round times since the start, as far as the line is true to scale. */
  ticks: { at: number; milliseconds: number }[];
  milliseconds: number;
}

type Timing = Pick<RunState, 'start' | 'end' | 'waits'>;

const SHORTEST_COMPRESSED_MILLISECONDS = 1000;
/** How long one wait, and all waits together, may be drawn, beside the working time. */
const ONE_WAIT_SHARE = 0.25;
const ALL_WAITS_SHARE = 0.75;
const MOST_TICKS = 4;

function waitsOf({ waits, end }: Timing, now: number): Span[] {
  return waits.map((wait) => ({ start: wait.start, end: Math.max(wait.start, wait.end ?? end ?? now) }));
}

/** How long a run has been parked, and how long it has not. */
export function timeSpent(run: Timing, now: number): { working: number; waiting: number } {
  const waiting = waitsOf(run, now).reduce((sum, { start, end }) => sum + end - start, 0);
  return { working: Math.max(0, (run.end ?? now) - run.start - waiting), waiting };
}

/** The smallest of 1, 2, 5, 10, 20… that is at least this much. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** A scale on which long waits are compressed, so that the work around them can still be seen. */
export function timeScale(run: Timing, now: number): TimeScale {
  const { working, waiting } = timeSpent(run, now);
  const waits = waitsOf(run, now);
  const drawn = Math.max(1, working) * Math.min(ONE_WAIT_SHARE, ALL_WAITS_SHARE / waits.length);
  const compressed = waits.filter(({ start, end }) => end - start > Math.max(drawn, SHORTEST_COMPRESSED_MILLISECONDS));

  function distance(time: number): number {
    return compressed.reduce((sum, { start, end }) => {
      const passed = Math.min(Math.max(time, start), end) - start;
      return sum - passed + (passed / (end - start)) * drawn;
    }, time - run.start);
  }

  const milliseconds = working + waiting;
  const length = distance(run.start + milliseconds) || 1;
  const position = (time: number): number => Math.min(1, Math.max(0, distance(time) / length));
  const step = roundStep(length / (MOST_TICKS + 1));
  const trueToScale = compressed[0] ? compressed[0].start - run.start : milliseconds;
  return {
    position,
    milliseconds,
    bands: compressed.map(({ start, end }) => ({
      from: position(start),
      to: position(end),
      milliseconds: end - start,
    })),
    ticks: Array.from({ length: Math.max(1, Math.ceil(trueToScale / step)) }, (_, index) => ({
      at: (index * step) / length,
      milliseconds: index * step,
    })),
  };
}
