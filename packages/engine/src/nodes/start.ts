import { BridleError, type PlanOf } from '@bridle/flow';
import { checkValue } from '@bridle/flow/schema';
import type { NodeBehaviour } from './node-behaviour.ts';

export const start: NodeBehaviour<PlanOf<'start'>> = {
  inputSchema: (plan) => plan.input,
  evaluate(plan, _scope, { input }) {
    const fault = plan.input && checkValue(plan.input, input, 'input');
    if (fault) throw new BridleError('invalid_input', fault);
    return { value: input };
  },
};
