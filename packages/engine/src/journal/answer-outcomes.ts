import type { AskedQuestion, CallOutcome, RunEvent, RunState, Step } from '@bridle/flow';

/** What came of the call that one answer let go ahead. */
export interface AnswerOutcome {
  id: string;
  outcome: CallOutcome;
}

function outcomeOf(step: Step, since: number, next: AskedQuestion | undefined): CallOutcome {
  if (next ? next.kind === 'unknown_outcome' : step.status === 'unknown') return 'unknown';
  if (!next && step.end === undefined) return 'pending';
  if (!next && step.status === 'succeeded') return 'succeeded';
  // The last try may have reached nobody, and then only the charge tells of an earlier one.
  const wasSent = step.sent ? step.sent.at >= since : step.credits > 0;
  return wasSent ? 'failed' : 'unsent';
}

function stepsMovedBy(state: RunState, event: RunEvent): Iterable<Step | undefined> {
  switch (event.type) {
    case 'run.ended':
      return state.steps.values();
    case 'call.asked':
    case 'call.decided':
    case 'step.succeeded':
    case 'step.failed':
    case 'step.cancelled':
      return [state.steps.get(event.key)];
    default:
      return [];
  }
}

/** Adds the outcomes that an event settles. */
export function addOutcomes(outcomes: AnswerOutcome[], state: RunState, event: RunEvent): void {
  for (const step of stepsMovedBy(state, event)) {
    if (!step?.questions) continue;
    // A further question ends what the answer before it began.
    const index = step.questions.findLastIndex(({ id }) => event.type !== 'call.asked' || id === event.question.id);
    const at = event.type === 'call.asked' ? index - 1 : index;
    const { id, answer } = step.questions[at] ?? {};
    if (id && (answer?.decision === 'approve' || answer?.decision === 'retry'))
      outcomes.push({ id, outcome: outcomeOf(step, answer.at, step.questions[at + 1]) });
  }
}
