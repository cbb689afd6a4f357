import { BridleError, type PlanOf } from '@bridle/flow';
import { checkValue } from '@bridle/flow/schema';
import { checkRequired } from '../required-input.ts';
import type { NodeBehaviour } from './node-behaviour.ts';

export const start: NodeBehaviour<PlanOf<'start'>> = {
  entrance: (plan) => plan,
  evaluate(plan, _scope, run) {
    const { input } = run.log.state;
    const fault = plan.input && checkValue(plan.input, input, 'input');
    if (fault) throw new BridleError('invalid_input', fault);
    checkRequired(run.flow.requiredInput, input);
    return { value: input };
  },
};
