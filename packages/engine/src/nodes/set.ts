import type { PlanOf } from '@bridle/flow';
import type { NodeBehaviour } from './node-behaviour.ts';

export const set: NodeBehaviour<PlanOf<'set'>> = {
  evaluate: ({ value }, scope) => ({ value: value.fill(scope) }),
};
