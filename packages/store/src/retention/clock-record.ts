import { limits } from '@bridle/flow';
import { DAY, type SlowSpell, withSlowReading } from './slow-spells.ts';

/** A change of the clock that is not believed yet. Both are milliseconds. */
interface Jump {
  /** Negative if the clock went back. */
  by: number;
  /** How long the clock must still go on before it is. */
  doubtedFor: number;
}

/** What retention remembers of the clock. One that jumped ahead and a server that was off look the same to it. */
export interface ClockRecord {
  readAt: number;
  jumps: Jump[];
  slowSpells?: SlowSpell[];
}

/** A jump that undoes earlier ones is the clock being set right, so it is netted against them, the latest first. */
function withJump(earlier: readonly Jump[], step: number): Jump[] {
  let left = step;
  const netted = earlier.toReversed().map((jump) => {
    if (Math.sign(jump.by) === Math.sign(left)) return jump;
    const undone = Math.sign(left) * Math.min(Math.abs(left), Math.abs(jump.by));
    left -= undone;
    return { ...jump, by: jump.by + undone };
  });
  return [...netted.reverse(), { by: left, doubtedFor: limits.clockDoubtSeconds * 1000 }];
}

/** The record after another reading of the clock. */
export function withReading(
  { readAt, jumps, slowSpells = [] }: ClockRecord,
  now: number,
  isStart: boolean,
): ClockRecord {
  const step = now - readAt;
  const longestStep = limits.clockJumpSeconds * 1000;
  // A jump counts for a day at most, so that a server which is seldom on still comes to believe its clock.
  const passed = Math.min(Math.max(step, 0), DAY);
  const older = jumps.map(({ by, doubtedFor }) => ({ by, doubtedFor: doubtedFor - passed }));
  const all = Math.abs(step) > longestStep ? withJump(older, step) : older;
  const record = {
    readAt: now,
    jumps: all.filter(({ by, doubtedFor }) => doubtedFor > 0 && Math.abs(by) > longestStep),
  };
  const aged = slowSpells.map((spell) => ({ ...spell, age: spell.age + passed }));
  const isSlow = timeWithoutJumps(record) > now;
  return { ...record, slowSpells: isSlow ? withSlowReading(aged, now, isStart) : aged };
}

export function timeWithoutJumps({ readAt, jumps }: ClockRecord): number {
  return jumps.reduce((time, { by }) => time - by, readAt);
}

/** The time that ages go by. */
export function trustedTime(record: ClockRecord): number {
  return Math.min(record.readAt, timeWithoutJumps(record));
}
