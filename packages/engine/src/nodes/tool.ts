import type { PlanOf } from '@bridle/flow';
import { refusedRequest, toolRequest } from '../replay/requests.ts';
import type { NodeBehaviour } from './node-behaviour.ts';

export const tool: NodeBehaviour<PlanOf<'tool'>> = {
  definition: (binding) => binding.definition,
  defaultTimeout: (binding) => binding.spec.timeout,
  async run(binding, attempt) {
    const { gate, replay } = attempt.run;
    const { state } = attempt;
    const { name, custom } = binding.spec;
    const value = await gate(
      binding,
      attempt,
      replay &&
        ((shown) => replay.result(state.key, [toolRequest(custom?.definition ?? name, shown), refusedRequest(state)])),
    );
    return { value };
  },
};
