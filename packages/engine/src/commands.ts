import { type Answer, BridleError, type Decision, hasEnded } from '@bridle/flow';
import { assertResumable } from './attended.ts';
import { decide } from './decide.ts';
import type { AuditRow } from './journal/journal.ts';
import type { Run } from './run.ts';

/** What a person can do to a run. It is data, so that it can be sent to the process that has the run. */
export type Command =
  | { type: 'decide'; question: string; answer: Answer & { decision: Decision }; audit?: AuditRow }
  | { type: 'resume' }
  | { type: 'stop' }
  | { type: 'cancel' };

export function endsRun(command: Command): command is Extract<Command, { type: 'stop' | 'cancel' }> {
  return command.type === 'cancel' || command.type === 'stop';
}

/** Whether the run shows this very command. One that is sent again may have arrived the first time. */
export function wasApplied({ log: { state } }: Run, command: Command): boolean {
  if (endsRun(command)) return state.status === 'cancelled';
  if (command.type === 'resume') return state.status !== 'waiting';
  const { decision, by } = command.answer;
  return state.steps
    .values()
    .flatMap(({ questions = [] }) => questions)
    .some(({ id, answer }) => id === command.question && answer?.decision === decision && answer.by === by);
}

/** Changes a run, and says whether it can now go on. */
export function applyCommand(run: Run, command: Command): boolean {
  const { status, steps } = run.log.state;
  if (endsRun(command)) {
    if (hasEnded(status)) throw new BridleError('run_ended', `The run has already ended, with the status ${status}.`);
    run[command.type]();
    return true;
  }
  if (command.type === 'resume') assertResumable(status, steps.values());
  else if (!decide(run, command.question, command.answer, command.audit)) return false;
  run.wake();
  return true;
}
