/** A run's id begins with its time, so that ids sort by age and new rows go to the end of each index. */
export function runIdAt(time: number): string {
  return `run_${Math.max(0, time).toString(36).padStart(9, '0')}`;
}
