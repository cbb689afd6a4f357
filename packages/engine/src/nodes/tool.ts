import type { PlanOf } from '@bridle/flow';
import { recordedCall } from '../replay/recorded-call.ts';
import type { NodeBehaviour } from './node-behaviour.ts';

export const tool: NodeBehaviour<PlanOf<'tool'>> = {
  definition: (binding) => binding.definition,
  defaultTimeout: (binding) => binding.spec.timeout,
  async run(binding, attempt) {
    const { gate, replay, flow } = attempt.run;
    return { value: await gate(binding, attempt, replay && recordedCall(replay, flow, attempt.state)) };
  },
};
