import { randomBytes } from 'node:crypto';
import { type AskedQuestion, finalFailure, type Question, refusal, type ToolBinding } from '@bridle/flow';
import type { Call } from './call.ts';
import { Parked } from './parked.ts';
import type { PreparedCall } from './prepare-call.ts';
import type { CallStep } from './seams.ts';

type AskingStep = Pick<CallStep, 'state' | 'record'>;

function ask(step: AskingStep, question: Omit<Question, 'id'>): Parked {
  const id = `apr_${randomBytes(12).toString('hex')}`;
  step.record({ type: 'call.asked', key: step.state.key, question: { id, ...question } });
  return new Parked(question.expiresAt);
}

function because(reason: string | undefined): string {
  return reason ? ` Their reason: ${reason}` : '';
}

function isSame(asked: Question, proposal: Pick<Question, 'arguments' | 'customerRevision' | 'detail'>): boolean {
  return (
    (!proposal.detail || asked.detail === proposal.detail) &&
    asked.customerRevision === proposal.customerRevision &&
    JSON.stringify(asked.arguments) === JSON.stringify(proposal.arguments)
  );
}

/** Parks the step until a person has answered exactly this proposal, or its `seconds` are over. */
export function awaitAnswer(
  step: CallStep,
  proposal: Omit<Question, 'id' | 'kind' | 'expiresAt'>,
  seconds: number,
): NonNullable<AskedQuestion['answer']> {
  const asked = step.state.questions?.findLast(({ kind }) => kind === 'approval');
  if (!asked || (asked.answer?.decision === 'approve' && !isSame(asked, proposal))) {
    const detail =
      proposal.detail ?? (asked && 'This was approved, but the customer’s values or the call have changed since.');
    throw ask(step, { kind: 'approval', ...proposal, detail, expiresAt: Date.now() + Math.ceil(seconds * 1000) });
  }
  if (!asked.answer && Date.now() >= (asked.expiresAt ?? 0)) {
    step.record({ type: 'call.decided', key: step.state.key, id: asked.id, decision: 'expire' });
  }
  if (!asked.answer) throw new Parked(asked.expiresAt);
  return asked.answer;
}

/** Returns only when a person has approved exactly this call. Otherwise it parks or refuses. */
export function requireApproval({ caller, binding, step, values }: Call, { propose }: PreparedCall): void {
  const customerRevision = binding.customerFields.some((field) => field !== 'id') ? values.customerRevision : undefined;
  const { config, warning: detail } = binding;
  const { name: tool, custom } = binding.spec;
  const proposal = { tool, version: custom?.version ?? undefined, ...propose(), customerRevision, detail };
  const answer = awaitAnswer(step, proposal, config.approvalTimeout);
  if (answer.decision === 'decline') {
    throw refusal('declined', `A person declined this call, so it was not made.${because(answer.reason)}`);
  }
  // A chat turn is resumed by hand, perhaps days after the approval.
  const isStale = caller.isAttended && !step.state.sent && Date.now() > answer.at + config.approvalTimeout * 1000;
  if (answer.decision !== 'approve' || isStale) {
    throw refusal('approval_expired', 'The time to approve and make this call ran out, so it was not made.');
  }
}

/** Asks a person what became of the write that the step last sent. */
export function askAboutOutcome(
  step: AskingStep,
  tool: string,
  detail = 'The server stopped before the reply was recorded.',
): Parked {
  const { arguments: sent = {}, request } = step.state.sent ?? {};
  return ask(step, { kind: 'unknown_outcome', tool, arguments: sent, request, detail });
}

/** Deals with a write that an earlier try left in doubt. True if a person said that it was done. */
export function isSettledAsDone(step: CallStep, { spec, idempotent }: ToolBinding): boolean {
  const { sent, questions } = step.state;
  if (sent?.open && sent.effect === 'write' && !idempotent) {
    throw askAboutOutcome(step, spec.name);
  }
  const question = questions?.at(-1);
  if (question?.kind !== 'unknown_outcome') return false;
  if (!question.answer) throw new Parked();
  if (question.answer.decision !== 'fail') return question.answer.decision === 'done';
  const detail = `No reply came, and a person marked the call as failed.${because(question.answer.reason)}`;
  throw finalFailure('write_failed', detail);
}
