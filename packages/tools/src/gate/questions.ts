import { randomBytes } from 'node:crypto';
import { BridleError, limits, Parked, type Question, refusal, type ToolBinding } from '@bridle/flow';
import type { Call, PreparedCall } from './prepare-call.ts';
import type { CallStep } from './seams.ts';

function ask(step: CallStep, question: Omit<Question, 'id'>): Parked {
  const id = `apr_${randomBytes(12).toString('hex')}`;
  step.record({ type: 'call.asked', key: step.state.key, question: { id, ...question } });
  return new Parked(question.expiresAt);
}

function because(reason: string | undefined): string {
  return reason ? ` Their reason: ${reason}` : '';
}

/** Returns only when a person has approved exactly these arguments. Otherwise it parks or refuses. */
export function requireApproval({ binding, step, values }: Call, { shown }: PreparedCall): void {
  const customerRevision = binding.customerFields.some((field) => field !== 'id') ? values.customerRevision : undefined;
  const proposal = step.state.questions?.findLast(({ kind }) => kind === 'approval');
  const isSame =
    proposal?.customerRevision === customerRevision &&
    JSON.stringify(proposal?.arguments) === JSON.stringify(shown.arguments);
  if (!proposal || (proposal.answer?.decision === 'approve' && !isSame)) {
    const expiresAt = Date.now() + limits.approvalSeconds * 1000;
    throw ask(step, { kind: 'approval', tool: binding.spec.name, ...shown, customerRevision, expiresAt });
  }
  if (!proposal.answer) {
    if (Date.now() < (proposal.expiresAt ?? 0)) throw new Parked(proposal.expiresAt);
    step.record({ type: 'call.decided', key: step.state.key, id: proposal.id, decision: 'expire' });
  }
  if (proposal.answer?.decision === 'approve') return;
  throw proposal.answer?.decision === 'decline'
    ? refusal('declined', `A person declined this call, so it was not made.${because(proposal.answer.reason)}`)
    : refusal('approval_expired', 'Nobody approved this call in time, so it was not made.');
}

/** Asks a person what became of the write that the step last sent. */
export function askAboutOutcome(step: CallStep, tool: string, detail: string): Parked {
  const { arguments: sent = {}, request } = step.state.sent ?? {};
  return ask(step, { kind: 'unknown_outcome', tool, arguments: sent, request, detail });
}

/** Deals with a write that an earlier try left in doubt. True if a person said that it was done. */
export function isSettledAsDone(step: CallStep, { spec, idempotent }: ToolBinding): boolean {
  const { sent, questions } = step.state;
  if (sent?.open && sent.effect === 'write' && !idempotent) {
    throw askAboutOutcome(step, spec.name, 'The server stopped before the reply was recorded.');
  }
  const question = questions?.at(-1);
  if (question?.kind !== 'unknown_outcome') return false;
  if (!question.answer) throw new Parked();
  if (question.answer.decision !== 'fail') return question.answer.decision === 'done';
  const detail = `No reply came, and a person marked the call as failed.${because(question.answer.reason)}`;
  throw new BridleError('write_failed', detail, { retryable: false });
}
