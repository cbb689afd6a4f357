import { asText, BridleError, isFile, type PlanOf, responseStatus } from '@bridle/flow';
import type { NodeBehaviour } from './node-behaviour.ts';

export const respond: NodeBehaviour<PlanOf<'respond'>> = {
  evaluate(plan, scope, frame) {
    if (frame.response) {
      throw new BridleError('second_response', 'The run reached a second respond node. Let a branch choose one.');
    }
    const status = plan.status.fill(scope);
    const responds = Number(asText(status));
    if (!responseStatus.safeParse(responds).success) {
      throw new BridleError('invalid_status', `status must be from 200 to 599, but is ${JSON.stringify(status)}.`);
    }
    const value = plan.value.fill(plan.type ? { ...scope, isSent: true } : scope);
    return { value, responds, mediaType: plan.type, needsFile: isFile(value) ? value : undefined };
  },
};
