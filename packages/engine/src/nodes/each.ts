import { type BridleError, finalFailure, type Json, limits, type PlanOf, toBridleError } from '@bridle/flow';
import { Parked } from '@bridle/tools';
import { failureInside } from '../walk-inside.ts';
import type { NodeBehaviour } from './node-behaviour.ts';
import { pacer } from './pacer.ts';
import { runPass } from './pass.ts';

function checkedItems(items: Json): Json[] {
  if (Array.isArray(items) && items.length <= limits.passes) return items;
  const detail = Array.isArray(items)
    ? `has ${items.length} items, and the limit is ${limits.passes}`
    : 'must be a list';
  throw finalFailure('invalid_items', `items ${detail}.`);
}

export const each: NodeBehaviour<PlanOf<'each'>> = {
  async run(plan, attempt) {
    const items = checkedItems(plan.items.fill(attempt.scope));
    const results: Json[] = [];
    const waits: Parked[] = [];
    let failure: BridleError | undefined;
    let next = 0;
    const stopped = new AbortController();
    const pace = pacer(attempt, plan.rate);

    // A lane whose pass must wait takes no other, so that a pass which waits still counts against the bound.
    async function lane(): Promise<void> {
      while (next < items.length && !failure) {
        const index = next++;
        if (pace) await pace(index, stopped.signal);
        if (failure) return;
        const outcome = await runPass(attempt, index, { item: items[index] ?? null, index }, plan.result);
        if ('error' in outcome && plan.onError === 'fail') throw failureInside(outcome.error, `Item ${index}`);
        results[index] = 'error' in outcome ? { error: { ...outcome.error } } : outcome.result;
      }
    }
    function onStop(thrown: unknown): void {
      if (thrown instanceof Parked) waits.push(thrown);
      else {
        failure ??= toBridleError(thrown);
        stopped.abort(failure);
        for (const group of attempt.groups) group.fail(failure.toJSON());
      }
    }
    await Promise.all(Array.from({ length: Math.min(plan.concurrency, items.length) }, () => lane().catch(onStop)));
    if (failure) throw failure;
    if (waits.length > 0) throw Parked.earliest(waits);
    return { value: results };
  },
};
