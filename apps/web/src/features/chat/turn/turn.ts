import type { Run } from '@bridle/api';
import {
  type AskedQuestion,
  asText,
  type FileValue,
  filesIn,
  limits,
  openQuestion,
  type RunState,
  readPath,
  type Step,
} from '@bridle/flow';

/** What a person sends. With attachments, it needs no text. */
export interface Message {
  text: string;
  attachments: FileValue[];
}

export const isBlank = ({ text, attachments }: Message): boolean => text.trim() === '' && attachments.length === 0;

/** One message and all that came of it: a run, as a conversation shows it. */
export interface Turn extends Pick<RunState, 'status' | 'error' | 'credits' | 'output' | 'waitingMessage'> {
  id: string;
  message: Message;
  steps: Step[];
  /** Some of its text is known to this tab alone, and so not to the model. */
  hasUnrecordedText?: boolean;
}

/** The turn of a run that was read whole, or is being folded from its events. */
export function turnOf(id: string, run: Run | RunState): Turn {
  const { status, error, credits, output, input, steps } = run;
  const waitingMessage = 'message' in run ? (run.message ?? undefined) : run.waitingMessage;
  const message = {
    text: asText(readPath(input, ['message'])),
    attachments: filesIn(readPath(input, ['attachments'])),
  };
  return { id, status, error, credits, output, waitingMessage, message, steps: [...steps.values()] };
}

/** Whether the model was cut off after it had begun, and remembers how far it got. */
export function canContinue({ status, error, steps, hasUnrecordedText }: Turn): boolean {
  const last = steps.findLast(({ type }) => type === 'model');
  if (!last || hasUnrecordedText) return false;
  if (status === 'succeeded') return last.reply?.finish === 'length';
  if (status === 'cancelled') return steps.some(({ reply, partialText }) => reply || partialText);
  return error?.code === 'max_steps' || (Boolean(last.partialText) && error?.code !== 'model_refused');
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
