import type { RunState, Step } from './run-state.ts';

function stands({ status, isHandled }: Step): boolean {
  return status === 'succeeded' || status === 'skipped' || isHandled === true;
}

/**
 * The steps that another try must make again: those that failed with nothing to catch it, or never ended. Whatever is
 * inside a step that stands, stands too. `within` limits them to what is inside that step.
 */
export function stepsToRedo({ steps }: RunState, within?: string): Set<Step> {
  const redo = new Set<Step>();
  const open = new Set([within]);
  for (const step of steps.values()) {
    if (stands(step) || !open.has(step.parent)) continue;
    redo.add(step);
    open.add(step.key);
  }
  return redo;
}

/** A step as another run takes it over: with its outcome, and without its cost. */
export function reusedStep(step: Step): Step {
  return { ...step, credits: 0, isReused: true, retries: undefined };
}

/** What a new run starts from to go on where this one failed. */
export function stepsForRetry(state: RunState): Step[] {
  const redo = stepsToRedo(state);
  const redoneKeys = new Set([...redo].map(({ key }) => key));
  return [...state.steps.values()].flatMap((step): Step[] => {
    const { key, node, type, parent, pass, asked, start } = step;
    // The answer that an agent failed on would only fail it again.
    if (type === 'model' && redoneKeys.has(parent ?? '') && !state.steps.has(`${key}/0`)) return [];
    if (!redo.has(step)) return [reusedStep(step)];
    // A write that may have happened is left open, so that a person is asked about it.
    const sent = step.status === 'unknown' && step.sent ? { ...step.sent, open: true } : undefined;
    return [{ key, node, type, parent, pass, asked, start, sent, status: 'running', credits: 0 }];
  });
}
