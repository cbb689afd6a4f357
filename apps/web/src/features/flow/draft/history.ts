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
  undo: Step[];
  redo: Step[];
}

const MOST_STEPS = 200;

export const emptyHistory: History = { undo: [], redo: [] };

/** Adds the way back from an edit. One that `goesOn` from the last edit is part of its step. */
export function withStep({ undo }: History, step: Step, goesOn: boolean): History {
  const last = goesOn ? undo.at(-1) : undefined;
  const steps = last ? undo.with(-1, { ...step, to: last.to }) : [...undo, step];
  return { undo: steps.slice(-MOST_STEPS), redo: [] };
}

/** Follows nodes that a merge gave other ids, so that no step reaches the node that has the old one. */
export function withRenames({ undo, redo }: History, renamed: Merged['renamed']): History {
  function follow({ from, to }: Step): Step {
    const taken = new Set([...from.nodes, ...to.nodes].map(({ id }) => id));
    const ids = new Map([...renamed].filter(([, id]) => !taken.has(id)));
    return { from: withIds(from, ids), to: withIds(to, ids) };
  }
  if (renamed.size === 0) return { undo, redo };
  return { undo: undo.map(follow), redo: redo.map(follow) };
}

/** Takes the next step, if there is one. One that clashes with another's edit is dropped, and is not to be shown. */
export function travelled(
  history: History,
  direction: keyof History,
  flow: FlowFile,
): { history: History; merged?: Merged } {
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  const step = history[direction].at(-1);
  if (!step) return { history };
  const merged = mergeFlows(step.from, step.to, flow, 'theirs');
  const rest = { ...history, [direction]: history[direction].slice(0, -1) };
  if (merged.clashes.length > 0) return { history: rest, merged };
  // Only the steps further on know a node by the id that it had before this merge.
  const further = withRenames(rest, merged.renamed);
  return { history: { ...further, [opposite]: [...history[opposite], { from: merged.flow, to: flow }] }, merged };
}
