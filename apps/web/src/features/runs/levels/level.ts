import type { RunState, Step } from '@bridle/flow';
import { childrenOf, opensLevel, parentOf, type Steps, wentWrong } from './step-tree.ts';

/** A step that has been stepped into, and which of its passes if it is a loop. */
export interface Level {
  within: Step;
  pass: number | undefined;
}

/** The levels that a step is inside, the outermost first. */
export function levelsAround(steps: Steps, step: Step | undefined): Level[] {
  const within = step && parentOf(steps, step);
  if (!step || !within) return [];
  const outer = levelsAround(steps, within);
  return opensLevel(steps, within) ? [...outer, { within, pass: step.pass }] : outer;
}

/** The steps directly in a level, or at the top of the run. */
export function stepsAt(steps: Steps, level: Level | undefined): Step[] {
  return childrenOf(steps, level?.within.key).filter(({ pass }) => pass === level?.pass);
}

/** The step to open on when stepping into another: the one that failed it, or else the first. */
export function entryOf(steps: Steps, step: Step): Step | undefined {
  const inside = childrenOf(steps, step.key);
  const cause = step.status === 'succeeded' ? undefined : inside.find((one) => wentWrong(one) && !one.isHandled);
  return cause ?? inside[0];
}

/** When some steps of a run began and ended, and the run's waits in between. */
export function timingOf(run: RunState, steps: readonly Step[]): Pick<RunState, 'start' | 'end' | 'waits'> {
  const start = Math.min(...steps.map((step) => step.start));
  const last = Math.max(...steps.map((step) => step.end ?? run.end ?? Number.POSITIVE_INFINITY));
  const waits = run.waits.filter((wait) => wait.start >= start && wait.start < last);
  return { start, end: Number.isFinite(last) ? last : undefined, waits };
}
