import type { RunSummary } from '@bridle/api';
import { ERASED, hasEnded, type RunState, runTraits } from '@bridle/flow';

/** What is offered for a run. The server has the last word, and says why when it refuses. */
export function possibleActions(
  { flow, trigger, summary, retriedAs }: RunSummary,
  { status, focus, error, steps }: RunState,
): Record<'retry' | 'replay' | 'saveAsTest', boolean> {
  const isUsable = flow !== null && hasEnded(status) && summary !== ERASED;
  const isWhole = status !== 'cancelled' && !focus && error?.code !== 'diverged';
  return {
    retry: isUsable && status !== 'succeeded' && !runTraits[trigger].isReplay && !retriedAs,
    replay: isUsable,
    saveAsTest: isUsable && isWhole && !steps.values().some(({ isPinned }) => isPinned),
  };
}
