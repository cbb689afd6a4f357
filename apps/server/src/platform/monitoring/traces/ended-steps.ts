import type { JournalReader } from '@bridle/engine';
import type { RunState, Step } from '@bridle/flow';

/** Keeps a large loop from holding the event loop, and from pushing other runs' spans out of the queue. */
export const MOST_SPANS_PER_NODE = 2000;

/** A node of the flow's top level that has ended, and the steps inside it, each after its parent. */
export interface EndedNode {
  top: Step;
  inside: Step[];
  omitted: number;
}

const abandoned = new Set(['cancelled', 'unknown', 'diverged']);

/**
 * The nodes that these events end. A retry may reopen any step inside a node, so only now are those final: each step
 * is given once, by the process that stored its node's end.
 */
export function endedNodes({ steps }: RunState, stored: Parameters<JournalReader>[1]): EndedNode[] {
  const ended = new Map<string, EndedNode>();
  const add = (top: Step | undefined): void => {
    if (top && top.parent === undefined) ended.set(top.key, { top, inside: [], omitted: 0 });
  };
  for (const { event } of stored) {
    if (event.type === 'step.succeeded' || event.type === 'step.failed') add(steps.get(event.key));
    else if (event.type === 'run.ended') for (const step of steps.values()) if (abandoned.has(step.status)) add(step);
  }
  if (ended.size === 0) return [];
  for (const step of steps.values()) {
    if (step.parent === undefined || step.status === 'skipped') continue;
    const node = ended.get(step.key.slice(0, step.key.indexOf('/')));
    if (node && node.inside.length < MOST_SPANS_PER_NODE) node.inside.push(step);
    else if (node) node.omitted++;
  }
  return [...ended.values()];
}
