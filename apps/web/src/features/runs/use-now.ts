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
