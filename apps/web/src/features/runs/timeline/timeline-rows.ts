import type { AskedQuestion, RunState, Step } from '@bridle/flow';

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
}

/** A run's steps in the order in which they began, each under its agent. `collapsed` holds agents' keys. */
export function timelineRows({ steps }: Pick<RunState, 'steps'>, collapsed: ReadonlySet<string>): TimelineRow[] {
  const childrenOf = Map.groupBy(steps.values(), ({ parent }) => parent);

  function creditsOf(step: Step): number {
    return (childrenOf.get(step.key) ?? []).reduce((sum, child) => sum + creditsOf(child), step.credits);
  }

  function rowsOf(step: Step, depth: number): TimelineRow[] {
    const children = childrenOf.get(step.key) ?? [];
    const isOpen = !collapsed.has(step.key);
    const row: TimelineRow = { id: step.key, step, depth, credits: creditsOf(step) };
    if (children.length > 0) {
      const modelSteps = children.filter(({ type }) => type === 'model').length;
      const failedCalls = children.filter(({ type, error }) => type === 'call' && error).length;
      row.nested = { modelSteps, failedCalls, isOpen };
    }
    const waits = (kind: AskedQuestion['kind']): TimelineRow[] =>
      (step.questions ?? [])
        .filter((question) => question.kind === kind)
        .map((question) => ({ id: `${step.key}#${question.id}`, step, question, depth, credits: 0 }));
    const nested = isOpen ? children.flatMap((child) => rowsOf(child, depth + 1)) : [];
    return [...waits('approval'), row, ...waits('unknown_outcome'), ...nested];
  }

  return (childrenOf.get(undefined) ?? []).flatMap((step) => rowsOf(step, 0));
}
