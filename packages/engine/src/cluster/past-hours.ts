import type { Spend } from '@bridle/flow';
import { LRUCache } from 'lru-cache';
import type { SpentBetween } from '../spending/counters.ts';

const HOUR = 3600_000;
/** By then, every process has stored what it spent. */
const SETTLING_MILLISECONDS = 60_000;
const KEPT_SUMS = 50_000;

/** Reads the hours that are over once, so that checking a month's budget costs no more than checking an hour's. */
export function rememberPastHours(spent: SpentBetween): SpentBetween {
  // Unlike `max`, this sets no memory aside.
  const sums = new LRUCache<string, Spend>({ maxSize: KEPT_SUMS, sizeCalculation: () => 1 });
  return async (owner, scope, subject, from) => {
    const settled = Math.floor((Date.now() - SETTLING_MILLISECONDS) / HOUR) * HOUR;
    if (from >= settled) return spent(owner, scope, subject, from);
    const key = `${from}/${settled}/${owner}/${scope}/${subject}`;
    const past = sums.get(key) ?? (await spent(owner, scope, subject, from, settled));
    sums.set(key, past);
    const recent = await spent(owner, scope, subject, settled);
    return { credits: past.credits + recent.credits, tokens: past.tokens + recent.tokens };
  };
}
