import type { AskedQuestion, RunState, Step } from '@bridle/flow';
import { type Level, stepsAt } from '../levels/level.ts';
import { childrenOf, creditsWithin, opensLevel, passesOf } from '../levels/step-tree.ts';

/** One line of the timeline: a step, or the time that a question about it waited for a person. */
export interface TimelineRow {
  id: string;
  step: Step;
  question?: AskedQuestion;
  depth: number;
  /** With those of the steps under it. */
  credits: number;
  /** What an agent's row holds, also while it is collapsed. */
  nested?: { modelSteps: number; failedCalls: number; isOpen: boolean };
  /** What there is to step into. Only a loop has passes. */
  inside?: { steps: number; passes: number; failedPasses: number };
}

/** A level's steps in the order in which they began, each under its agent. `collapsed` holds agents' keys. */
export function timelineRows(
  { steps }: Pick<RunState, 'steps'>,
  collapsed: ReadonlySet<string>,
  level?: Level,
): TimelineRow[] {
  function rowsOf(step: Step, depth: number): TimelineRow[] {
    const children = childrenOf(steps, step.key);
    const isOpen = !collapsed.has(step.key);
    const row: TimelineRow = { id: step.key, step, depth, credits: creditsWithin(steps, step) };
    if (opensLevel(steps, step)) {
      const { count, failed } = passesOf(steps, step);
      row.inside = { steps: children.length, passes: count, failedPasses: failed.length };
    } else if (children.length > 0) {
      const modelSteps = children.filter(({ type }) => type === 'model').length;
      const failedCalls = children.filter(({ type, error }) => type === 'call' && error).length;
      row.nested = { modelSteps, failedCalls, isOpen };
    }
    const waits = (kind: AskedQuestion['kind']): TimelineRow[] =>
      (step.questions ?? [])
        .filter((question) => question.kind === kind && !step.isReused)
        .map((question) => ({ id: `${step.key}#${question.id}`, step, question, depth, credits: 0 }));
    const nested = row.nested?.isOpen ? children.flatMap((child) => rowsOf(child, depth + 1)) : [];
    return [...waits('approval'), row, ...waits('unknown_outcome'), ...nested];
  }

  return stepsAt(steps, level).flatMap((step) => rowsOf(step, 0));
}
