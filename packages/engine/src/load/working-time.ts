import { limits, type RunEvent } from '@bridle/flow';

/** The journal does not say when the server was down, but few steps are silent for longer than an agent may be. */
const LONGEST_SILENCE_MILLISECONDS = limits.agentSeconds * 1000;

/** The milliseconds that a run has worked, up to its last event. Time spent parked or queued does not count. */
export function workingTime(events: readonly RunEvent[]): number {
  let total = 0;
  let isParked = false;
  let last = events[0]?.at ?? 0;
  for (const { type, at } of events) {
    if (!isParked) total += Math.min(at - last, LONGEST_SILENCE_MILLISECONDS);
    if (type.startsWith('run.')) isParked = type === 'run.parked' || type === 'run.queued';
    last = at;
  }
  return total;
}
