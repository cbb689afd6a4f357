import type { Attempt } from '../attempt.ts';

/** When a pass began, if the journal has it. One that a retry took over only in part is yet to begin. */
function startOf({ run, node, state }: Attempt, index: number): number | undefined {
  const steps = node.body.map(({ id }) => run.log.state.steps.get(`${state.key}/${index}/${id}`));
  const own = steps.flatMap((step) => (step && !step.isReused ? step.start : []));
  if (own.length > 0) return Math.min(...own);
  return steps.includes(undefined) ? undefined : 0;
}

/**
 * Makes a container's passes begin in turn, at most `rate` a minute. It goes by the starts in the journal, so the
 * spacing holds across a long wait or a crash, and a late pass is followed by no burst.
 */
export function pacer(
  attempt: Attempt,
  rate: number | undefined,
): ((index: number, stop?: AbortSignal) => Promise<void>) | undefined {
  if (rate === undefined || attempt.run.replay) return undefined;
  const interval = Math.ceil(60_000 / rate);
  let nextAt = 0;
  let turn = Promise.resolve();
  return (index, stop) => {
    const start = startOf(attempt, index);
    if (start !== undefined) {
      nextAt = Math.max(nextAt, start + interval);
      return Promise.resolve();
    }
    turn = turn.then(async () => {
      for (;;) {
        // On a busy server, the pass before may begin well after its turn.
        if (index > 0) nextAt = Math.max(nextAt, (startOf(attempt, index - 1) ?? Date.now()) + interval);
        if (nextAt <= Date.now()) break;
        await attempt.sleepUntil(nextAt, stop);
      }
      nextAt = Date.now() + interval;
    });
    return turn;
  };
}
