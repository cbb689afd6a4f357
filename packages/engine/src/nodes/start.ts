import type { PlanOf } from '@bridle/flow';
import { checkInput } from '../check-input.ts';
import type { NodeBehaviour } from './node-behaviour.ts';

export const start: NodeBehaviour<PlanOf<'start'>> = {
  evaluate: (_plan, _scope, { input, flow }) => ({ value: checkInput(flow, input) }),
};
