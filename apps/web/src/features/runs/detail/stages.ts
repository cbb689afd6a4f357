import { openQuestion, type Step } from '@bridle/flow';
import { decisionLabels } from '../decisions.ts';

export interface Stage {
  label: string;
  state: 'passed' | 'stopped' | 'waiting' | 'unreached';
}

const checks = ['Bound', 'Fits contract', 'Allowed'] as const;

/** How many of the checks a call had passed when it was refused. Any other refusal is of where it would go. */
const checksPassed = new Map([
  ['unbound_tool', 0],
  ['unknown_tool', 0],
  ['too_many_calls', 0],
  ['secret_missing', 0],
  ['customer_missing', 0],
  ['unfilled_parameter', 1],
  ['invalid_json', 1],
  ['too_deep', 1],
  ['invalid_arguments', 1],
  ['redacted_argument', 1],
  ['declined', 3],
  ['approval_expired', 3],
  ['insufficient_credits', 3],
]);

function checkStages({ status, error, sent, questions }: Step): Stage[] {
  const isRefused = status === 'refused';
  const isPastChecks = sent !== undefined || questions !== undefined || status === 'failed';
  const passed = isRefused ? (checksPassed.get(error?.code ?? '') ?? 2) : isPastChecks ? checks.length : 1;
  return checks.map((label, index) => {
    if (index < passed) return { label, state: 'passed' };
    return { label, state: isRefused && index === passed ? 'stopped' : 'unreached' };
  });
}

function approvalStages(step: Step): Stage[] {
  const approval = step.questions?.findLast(({ kind }) => kind === 'approval');
  if (!approval) return [];
  if (!approval.answer) return [{ label: 'Approval', state: openQuestion(step) ? 'waiting' : 'unreached' }];
  const { decision } = approval.answer;
  return [{ label: decisionLabels[decision], state: decision === 'approve' ? 'passed' : 'stopped' }];
}

function sendingStages({ sent, status, error, questions, answered }: Step): Stage[] {
  if (error?.code === 'insufficient_credits') return [{ label: 'Charged', state: 'stopped' }];
  if (!sent && status === 'failed') return [{ label: 'Not sent', state: 'stopped' }];
  if (!sent) return [{ label: 'Charged', state: 'unreached' }];
  const charged: Stage = { label: 'Charged', state: 'passed' };
  const question = questions?.at(-1);
  if (status === 'unknown' || (question?.kind === 'unknown_outcome' && question.answer?.decision !== 'retry')) {
    return [charged, { label: 'No reply', state: status === 'unknown' ? 'waiting' : 'stopped' }];
  }
  const state = status === 'succeeded' || error ? 'passed' : 'unreached';
  const labels = answered?.sample === undefined ? ['Redacted'] : ['Shaped', 'Redacted'];
  return [charged, ...labels.map((label): Stage => ({ label, state }))];
}

/** How far a call got through the gate, read from what was recorded of it. */
export function stagesOf(step: Step): Stage[] {
  return [...checkStages(step), ...approvalStages(step), ...sendingStages(step)];
}
