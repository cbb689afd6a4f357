import { BridleError, type PlanOf } from '@bridle/flow';
import { checkValue } from '@bridle/flow/schema';
import { checkRequired } from '../required-input.ts';
import type { NodeBehaviour } from './node-behaviour.ts';

export const start: NodeBehaviour<PlanOf<'start'>> = {
  entrance: (plan) => plan,
  evaluate(plan, _scope, { input, flow }) {
    const fault = plan.input && checkValue(plan.input, input, 'input');
    if (fault) throw new BridleError('invalid_input', fault);
    checkRequired(flow.requiredInput, input);
    return { value: input };
  },
};
