import type { Decision, Question } from '@bridle/flow';
import type { ButtonProps } from '../../ui/button.tsx';

interface Wording {
  title: (node: string) => string;
  description: string;
  reasonHint: string;
  choices: { decision: Decision; label: string; variant?: ButtonProps['variant'] }[];
}

const call: Wording = {
  title: (node) => `Approve ${node}?`,
  description: 'Nothing has been sent. If you approve, the call is made with exactly these arguments.',
  reasonHint: 'Kept with the run. If you decline a model’s call, the model is told your reason.',
  choices: [
    { decision: 'decline', label: 'Decline' },
    { decision: 'approve', label: 'Approve', variant: 'primary' },
  ],
};

const approvalNode: Wording = {
  ...call,
  description: 'The run waits here, and goes on by the path that your answer chooses.',
  reasonHint: 'Kept with the run, whose later steps can read it.',
};

const unknownOutcome: Wording = {
  title: (node) => `Did ${node} go through?`,
  description:
    'This write was sent and no reply came, so it may or may not have happened. Check the other system first. Retry sends it again, which could do it twice. Mark as done goes on without a result. Fail treats it as a failed call.',
  reasonHint: 'Kept with the run.',
  choices: [
    { decision: 'fail', label: 'Fail', variant: 'danger' },
    { decision: 'done', label: 'Mark as done' },
    { decision: 'retry', label: 'Retry' },
  ],
};

/** How a question is put to a person. Only an approval node's has a message. */
export function wordingOf({ kind, message }: { kind: Question['kind']; message?: string | null }): Wording {
  if (kind === 'unknown_outcome') return unknownOutcome;
  return typeof message === 'string' ? approvalNode : call;
}
