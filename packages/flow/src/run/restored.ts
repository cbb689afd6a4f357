import type { RunError } from '../error.ts';
import type { RunState } from './run-state.ts';
import type { Question } from './step.ts';

/** Why a run that a backup caught before its end was cancelled. */
export const restoredError: RunError = {
  code: 'restored',
  detail: 'Restored from a backup, after which it may have gone on. Check what it did before you retry it.',
};

const WARNING =
  'This run was restored from a backup. It may have been decided and carried out since the backup was made, so check before you answer.';

/** The detail of a question that a restored run asks. */
export function restoredDetail(detail: string | undefined): string {
  return detail?.startsWith(WARNING) ? detail : `${WARNING} ${detail ?? ''}`.trim();
}

/** A question as its run puts it. What a restored run asks later may have been carried out too. */
export function askedIn({ restored }: RunState, question: Question): Question {
  return restored ? { ...question, detail: restoredDetail(question.detail) } : question;
}
