import { approvedPort, asText, declinedPort, type PlanOf } from '@bridle/flow';
import { awaitAnswer } from '@bridle/tools';
import type { NodeBehaviour } from './node-behaviour.ts';

export const approval: NodeBehaviour<PlanOf<'approval'>> = {
  async run({ message, timeout }, attempt) {
    const proposal = { tool: 'approval', arguments: {}, message: asText(message.fill(attempt.scope)) };
    const { decision, by = null, reason = null } = awaitAnswer(attempt, proposal, timeout);
    const port = (decision === 'approve' ? approvedPort : declinedPort).id;
    return { port, value: { port, expired: decision === 'expire', by, reason } };
  },
};
