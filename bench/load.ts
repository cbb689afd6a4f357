import { callOf, makeCalls, type Target } from './calls.ts';

/** What a spell of load saw. */
export interface Load {
  answers: number;
  perSecond: number;
  latenciesMs: number[];
}

/**
 * Keeps one request in flight on each connection, and rejects at the first wrong answer. Requests in flight at the end
 * are awaited, so every one that was sent is counted.
 */
export function applyLoad(target: Target, connections: number, seconds: number): Promise<Load> {
  const call = callOf(target);
  return spellOf(seconds, (goesOn) => makeCalls(target.url, connections, () => (goesOn() ? call : undefined)));
}

/** Lets `calling` go on for some seconds, and sums up the latencies that it gives. */
export async function spellOf(seconds: number, calling: (goesOn: () => boolean) => Promise<number[]>): Promise<Load> {
  const start = performance.now();
  const latenciesMs = await calling(() => performance.now() < start + seconds * 1000);
  const answers = latenciesMs.length;
  return { answers, perSecond: answers / ((performance.now() - start) / 1000), latenciesMs };
}
