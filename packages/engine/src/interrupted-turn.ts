import { askAboutOutcome } from '@bridle/tools';
import { waitForAnswers } from './attended.ts';
import type { Run } from './run.ts';

/** Cancels a chat turn that a restart interrupted, or parks it if it has questions. True if it must be driven to its end. */
export function settleInterruptedTurn(run: Run): boolean {
  const { status, steps } = run.log.state;
  if (status !== 'running') return false;
  for (const state of steps.values()) {
    if (state.sent?.open && state.sent.effect === 'write')
      askAboutOutcome({ state, record: (event) => run.log.record(event) }, state.sent.tool);
  }
  const wait = waitForAnswers(steps.values());
  if (wait) run.park(wait);
  else run.cancel();
  return !wait;
}
