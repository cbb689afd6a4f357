import { type AskedQuestion, asText, limits, openQuestion, type RunState, readPath, type Step } from '@bridle/flow';
import type { Run } from '@bridle/flow/api';

/** One message and all that came of it: a run, as a conversation shows it. */
export interface Turn extends Pick<RunState, 'status' | 'error' | 'credits' | 'output' | 'waitingMessage'> {
  id: string;
  message: string;
  steps: Step[];
}

/** The turn of a run that was read whole, or is being folded from its events. */
export function turnOf(id: string, run: Run | RunState): Turn {
  const { status, error, credits, output, input, steps } = run;
  const waitingMessage = 'message' in run ? (run.message ?? undefined) : run.waitingMessage;
  const message = asText(readPath(input, ['message']));
  return { id, status, error, credits, output, waitingMessage, message, steps: [...steps.values()] };
}

export function hasExpired({ expiresAt }: AskedQuestion, now: number): boolean {
  return expiresAt !== undefined && expiresAt <= now;
}

/** The questions of a turn that a person can still answer. */
export function undecided({ steps }: Turn, now: number): AskedQuestion[] {
  return steps.flatMap((step) => openQuestion(step) ?? []).filter((question) => !hasExpired(question, now));
}

/** An approval holds for as long again as there was to give it, since a turn may be resumed days later. */
export function hasStaleApproval({ steps }: Turn, now: number): boolean {
  return steps.some(({ sent, questions }) => {
    const answer = questions?.at(-1)?.answer;
    return !sent && answer?.decision === 'approve' && now > answer.at + limits.approvalSeconds * 1000;
  });
}
