import { limits } from '@bridle/flow';

export const DAY = 24 * 3600_000;

/** Dates that a clock gave while it was behind. What has them is younger than it looks. */
export interface SlowSpell {
  from: number;
  to: number;
  /** The milliseconds that have passed since it ended. */
  age: number;
  /** False for one reading of a running process, which may be a blip. */
  hasLasted: boolean;
}

const MARGIN = limits.clockJumpSeconds * 1000;
const LASTING_MILLISECONDS = 5 * 60_000;
const KEPT_SPELLS = 20;

/** The spells after a reading of a clock that is behind. One that a process starts with has lasted. */
export function withSlowReading(spells: readonly SlowSpell[], now: number, isStart: boolean): SlowSpell[] {
  const same = spells.find(({ from, to }) => now >= from - MARGIN && now <= to + MARGIN);
  const [from, to] = [Math.min(same?.from ?? now, now), Math.max(same?.to ?? now, now)];
  const hasLasted = isStart || same?.hasLasted === true || to - from >= LASTING_MILLISECONDS;
  return [...spells.filter((spell) => spell !== same), { from, to, age: 0, hasLasted }].slice(-KEPT_SPELLS);
}

/** Whether something with this date may really be younger than some days. */
export function isMisdated(spells: readonly SlowSpell[], date: number, days: number): boolean {
  return spells.some(
    ({ from, to, age, hasLasted }) => hasLasted && age < days * DAY && date >= from - MARGIN && date <= to + MARGIN,
  );
}
