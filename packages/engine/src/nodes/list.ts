import { limits, type PlanOf } from '@bridle/flow';
import { asList, runListStep } from '@bridle/flow/lists';
import type { NodeBehaviour } from './node-behaviour.ts';

export const list: NodeBehaviour<PlanOf<'list'>> = {
  defaultTimeout: () => limits.listSeconds,
  async run(plan, attempt) {
    const { scope, run } = attempt;
    let items = asList(plan.items.fill(scope), 'Items');
    for (const [index, step] of plan.steps.entries()) {
      const work = runListStep(step, index, items, plan.optional, scope);
      let next = work.next();
      for (; !next.done; next = work.next()) {
        if (!run.yielder.isDue) continue;
        await run.yielder.yield();
        attempt.signal.throwIfAborted();
      }
      items = next.value;
    }
    return { value: items };
  },
};
