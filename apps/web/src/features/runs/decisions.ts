import type { AskedQuestion } from '@bridle/flow';

/** What each answer to a question is called, once it is given. */
export const decisionLabels = {
  approve: 'Approved',
  decline: 'Declined',
  expire: 'Expired',
  retry: 'Retried',
  done: 'Marked as done',
  fail: 'Marked as failed',
} satisfies Record<NonNullable<AskedQuestion['answer']>['decision'], string>;
