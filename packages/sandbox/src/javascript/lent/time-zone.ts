import { WallClock } from '@bridle/flow/wall-clock';

const DAY_MILLISECONDS = 86_400_000;
const REMEMBERED_DAYS = 50_000;
const LATEST = 8.64e15;

const clocks = new Map<string, WallClock>();
const offsets = new Map<string, number>();

function lookUp(zone: string, moment: number): number {
  return clocks
    .getOrInsertComputed(zone, () => new WallClock(zone))
    .offsetAt(Math.min(Math.max(moment, -LATEST), LATEST));
}

/** How many milliseconds a zone is ahead of UTC at a moment. */
export function offsetAt(zone: string, moment: number): number {
  if (offsets.size > REMEMBERED_DAYS) offsets.clear();
  const onDay = (day: number): number =>
    offsets.getOrInsertComputed(`${zone} ${day}`, () => lookUp(zone, day * DAY_MILLISECONDS));
  const day = Math.floor(moment / DAY_MILLISECONDS);
  const offset = onDay(day);
  return offset === onDay(day + 1) ? offset : lookUp(zone, moment);
}

/** The same when its clocks show a time. One that they skip or show twice has the earlier offset, as JavaScript says. */
export function offsetAtWallTime(zone: string, shown: number): number {
  const before = offsetAt(zone, shown - DAY_MILLISECONDS);
  const after = offsetAt(zone, shown + DAY_MILLISECONDS);
  const fits = (offset: number): boolean => offsetAt(zone, shown - offset) === offset;
  return fits(before) || !fits(after) ? before : after;
}
