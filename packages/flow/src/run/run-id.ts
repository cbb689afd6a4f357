/** The latest time that nine digits hold, in the year 5188. */
const LAST_TIME = 36 ** 9 - 1;

/** A run's id begins with its time, so that ids sort by age and new rows go to the end of each index. */
export function runIdAt(time: number): string {
  return `run_${Math.min(Math.max(0, time), LAST_TIME).toString(36).padStart(9, '0')}`;
}
