import { finalFailure, type Json, type PlanOf } from '@bridle/flow';
import { failureInside } from '../walk-inside.ts';
import type { NodeBehaviour } from './node-behaviour.ts';
import { pacer } from './pacer.ts';
import { runPass } from './pass.ts';

export const repeat: NodeBehaviour<PlanOf<'repeat'>> = {
  async run(plan, attempt) {
    const results: Json[] = [];
    let previous = plan.initial.fill(attempt.scope);
    const pace = pacer(attempt, plan.rate);
    for (let index = 0; index < plan.max; index++) {
      if (pace) await pace(index);
      const outcome = await runPass(attempt, index, { previous, index }, plan.result);
      if ('error' in outcome) throw failureInside(outcome.error, `Pass ${index}`);
      const { result, values } = outcome;
      results.push(result);
      values[attempt.node.id] = { previous, index, result };
      if (plan.until.fill({ values, now: attempt.scope.now })) return { value: results };
      previous = result;
    }
    const detail = `The condition still did not hold after ${plan.max} passes. Mend it, or raise max.`;
    throw finalFailure('max_passes', detail);
  },
};
