import type { RunState, Step } from '@bridle/flow';

export type Steps = RunState['steps'];

/** A snapshot's steps never change, so each is grouped once. */
const trees = new WeakMap<Steps, Map<string | undefined, Step[]>>();

/** The steps directly inside the one with this key, or those at the top. */
export function childrenOf(steps: Steps, key: string | undefined): Step[] {
  const tree = trees.get(steps) ?? Map.groupBy(steps.values(), ({ parent }) => parent);
  trees.set(steps, tree);
  return tree.get(key) ?? [];
}

/** The step that this one is directly inside. */
export function parentOf(steps: Steps, { parent }: Step): Step | undefined {
  return parent === undefined ? undefined : steps.get(parent);
}

/** What a step cost, with all that is inside it. */
export function creditsWithin(steps: Steps, step: Step): number {
  return childrenOf(steps, step.key).reduce((sum, child) => sum + creditsWithin(steps, child), step.credits);
}

/** Whether its inside is seen by stepping into it: a loop, a sub-flow, or an agent that another called. */
export function opensLevel(steps: Steps, step: Step): boolean {
  const [first] = childrenOf(steps, step.key);
  return first !== undefined && (first.type === 'node' || step.type === 'call');
}

/** Whether a step failed, or stopped with no result that can be relied on. */
export function wentWrong({ error, status }: Step): boolean {
  return error !== undefined || status === 'unknown' || status === 'diverged';
}

/** How many passes a container began, and those in which a step went wrong, in order. */
export function passesOf(steps: Steps, container: Step): { count: number; failed: number[] } {
  const failed = new Set<number>();
  let count = 0;
  for (const step of childrenOf(steps, container.key)) {
    if (step.pass === undefined) continue;
    count = Math.max(count, step.pass + 1);
    if (wentWrong(step)) failed.add(step.pass);
  }
  return { count, failed: [...failed].sort((a, b) => a - b) };
}
