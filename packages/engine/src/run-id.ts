import { randomUUID } from 'node:crypto';

let lastTime = 0;
let sequence = 0;

/** A run's id begins with its time, so that ids sort by age and new rows go to the end of each index. */
export function runIdAt(time: number): string {
  return `run_${Math.max(0, time).toString(36).padStart(9, '0')}`;
}

export function newRunId(): string {
  const now = Date.now();
  sequence = now === lastTime ? sequence + 1 : 0;
  lastTime = now;
  return `${runIdAt(now)}${sequence.toString(36).padStart(2, '0')}${randomUUID().slice(-10)}`;
}
