import type { RunStatus } from '@bridle/flow';
import { useEffect, useReducer } from 'react';

/** The time, in epoch milliseconds. The caller is drawn again at every interval, unless that is false. */
export function useNow(interval: number | false): number {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = interval === false ? undefined : setInterval(tick, interval);
    return () => clearInterval(timer);
  }, [interval]);
  return Date.now();
}

const runIntervals: Partial<Record<RunStatus, number>> = { running: 100, waiting: 1000 };

/** The time, moving on for as long as a run does. */
export function useRunClock(status: RunStatus): number {
  return useNow(runIntervals[status] ?? false);
}
