import type { FlowFile } from '@bridle/flow';
import { withIds } from './align-ids.ts';
import { type Merged, mergeFlows } from './merge.ts';

/** What undo or redo does. It is applied as a difference, so that what others have saved since stays. */
export interface Step {
  from: FlowFile;
  to: FlowFile;
}

/** One window's own edits. In both lists the next step is the last. */
export interface History {
  pastStates: Step[];
  futureStates: Step[];
}

const MOST_STEPS = 200;

export const emptyHistory: History = { pastStates: [], futureStates: [] };

/** Adds the way back from an edit. One that `goesOn` from the last edit is part of its step. */
export function withStep({ pastStates }: History, step: Step, goesOn: boolean): History {
  const last = goesOn ? pastStates.at(-1) : undefined;
  const steps = last ? pastStates.with(-1, { ...step, to: last.to }) : [...pastStates, step];
  return { pastStates: steps.slice(-MOST_STEPS), futureStates: [] };
}

/** Follows nodes that a merge gave other ids, so that no step reaches the node that has the old one. */
export function withRenames({ pastStates, futureStates }: History, renamed: Merged['renamed']): History {
  function follow({ from, to }: Step): Step {
    const taken = new Set([...from.nodes, ...to.nodes].map(({ id }) => id));
    const ids = new Map([...renamed].filter(([, id]) => !taken.has(id)));
    return { from: withIds(from, ids), to: withIds(to, ids) };
  }
  if (renamed.size === 0) return { pastStates, futureStates };
  return { pastStates: pastStates.map(follow), futureStates: futureStates.map(follow) };
}

/** Takes the next step, if there is one. One that clashes with another's edit is dropped, and is not to be shown. */
export function travelled(
  history: History,
  direction: 'undo' | 'redo',
  flow: FlowFile,
): { history: History; merged?: Merged } {
  const [source, target] =
    direction === 'undo' ? (['pastStates', 'futureStates'] as const) : (['futureStates', 'pastStates'] as const);
  const step = history[source].at(-1);
  if (!step) return { history };
  const merged = mergeFlows(step.from, step.to, flow, 'theirs');
  const rest = { ...history, [source]: history[source].slice(0, -1) };
  if (merged.clashes.length > 0) return { history: rest, merged };
  // Only the steps further on know a node by the id that it had before this merge.
  const further = withRenames(rest, merged.renamed);
  return { history: { ...further, [target]: [...history[target], { from: merged.flow, to: flow }] }, merged };
}
