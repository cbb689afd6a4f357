import type { PlanOf } from '@bridle/flow';
import type { NodeBehaviour } from './node-behaviour.ts';

export const tool: NodeBehaviour<PlanOf<'tool'>> = {
  definition: (binding) => binding.definition,
  defaultTimeout: (binding) => binding.spec.timeout,
  run: async (binding, attempt) => ({ value: await attempt.run.gate(binding, attempt) }),
};
