import { type Answer, BridleError, type Decision, openQuestion, type Question } from '@bridle/flow';
import { isAttended, waitForAnswers } from './attended.ts';
import type { AuditRow } from './journal/journal.ts';
import type { Run } from './run.ts';

const allowed: Record<Question['kind'], readonly Answer['decision'][]> = {
  approval: ['approve', 'decline'],
  unknown_outcome: ['retry', 'done', 'fail'],
};

/**
 * Records a person's answer, if the question still waits, and says whether the run can now go on by itself. It is
 * synchronous, so only one of two answers counts.
 */
export function decide(run: Run, id: string, answer: Answer & { decision: Decision }, audit?: AuditRow): boolean {
  const step = [...run.log.state.steps.values()].find(({ questions }) => questions?.some((asked) => asked.id === id));
  const question = step?.questions?.find((asked) => asked.id === id);
  if (!step || !question) throw new BridleError('not_found', `There is no approval "${id}".`);

  const isOpen = openQuestion(step) === question && !run.error;
  if (
    question.answer?.decision === 'expire' ||
    (isOpen && Date.now() >= (question.expiresAt ?? Number.POSITIVE_INFINITY))
  ) {
    throw new BridleError('approval_expired', 'This proposal has expired, and its call was not made.');
  }
  if (!isOpen) {
    const why = question.answer ? `It was already answered with "${question.answer.decision}"` : 'Its run has ended';
    throw new BridleError('approval_used', `This no longer waits for an answer. ${why}.`);
  }
  if (!allowed[question.kind].includes(answer.decision)) {
    throw new BridleError('invalid_request', `decision must be one of ${allowed[question.kind].join(', ')}.`);
  }
  run.log.record({ type: 'call.decided', key: step.key, id, ...answer }, audit);
  const siblings = run.log.state.unfinished
    .values()
    .filter(({ type, parent }) => type === 'call' && parent === step.parent);
  return !isAttended(run.log.header) && !waitForAnswers(siblings);
}
