import { approvedPort, asText, declinedPort, type JsonObject, type PlanOf } from '@bridle/flow';
import { awaitAnswer } from '@bridle/tools';
import { approvalRequest } from '../replay/requests.ts';
import { attachedFiles } from './agent/attachments.ts';
import type { NodeBehaviour } from './node-behaviour.ts';

export const approval: NodeBehaviour<PlanOf<'approval'>> = {
  async run(plan, attempt) {
    const message = asText(plan.message.fill(attempt.scope));
    const { replay } = attempt.run;
    if (replay) {
      const value = replay.find(attempt.state.key, approvalRequest(message))?.value as JsonObject | undefined;
      if (!value) throw replay.diverge(attempt.state.key);
      return { port: asText(value.port), value };
    }
    const attachments = attachedFiles(plan.attachments.fill(attempt.scope));
    // Nobody is to be asked about a file that they cannot open.
    if (!attempt.state.questions) for (const file of attachments) await attempt.run.files.find(file);
    const shown: JsonObject = attachments.length > 0 ? { attachments } : {};
    const {
      decision,
      by = null,
      reason = null,
    } = awaitAnswer(attempt, { tool: 'approval', arguments: shown, message }, plan.timeout);
    const port = (decision === 'approve' ? approvedPort : declinedPort).id;
    return { port, value: { port, expired: decision === 'expire', by, reason } };
  },
};
