import { BridleError, openQuestion, runTraits, type Step } from '@bridle/flow';
import { Parked } from '@bridle/tools';
import type { RunHeader } from './journal/journal.ts';

/** A chat turn goes on only while its person is there: it never wakes by itself, and a restart does not resume it. */
export function isAttended({ trigger }: RunHeader): boolean {
  return runTraits[trigger].isChatTurn === true;
}

/** The wait for the questions among these steps that a person can still answer, if there is any. */
export function waitForAnswers(steps: Iterable<Step | undefined>): Parked | undefined {
  const waits = [...steps].flatMap((step) => {
    const question = step && openQuestion(step);
    return question && Date.now() < (question.expiresAt ?? Number.POSITIVE_INFINITY)
      ? [new Parked(question.expiresAt)]
      : [];
  });
  return waits.length > 0 ? Parked.earliest(waits) : undefined;
}

export function assertResumable(status: string, steps: Iterable<Step>): void {
  if (status !== 'waiting') throw new BridleError('not_waiting', 'No turn of this conversation is waiting.');
  if (waitForAnswers(steps))
    throw new BridleError('undecided', 'Approve or decline every proposal first, or stop the turn.');
}

/** Whether a person has yet to say what became of one of these steps' writes. */
export function isInDoubt(steps: Iterable<Step>): boolean {
  return [...steps].some((step) => openQuestion(step)?.kind === 'unknown_outcome');
}
