import type { Step } from '@bridle/flow';
import { childrenOf, type Steps } from '../levels/step-tree.ts';
import { type Difference, differenceOf } from './difference.ts';

/** The steps that two runs made at one place. */
export interface Pair {
  key: string;
  depth: number;
  recorded: Step | undefined;
  replayed: Step | undefined;
  difference: Difference | undefined;
  /** Whether it differs by itself, and not through what is inside it or through the replay's stopping. */
  isParting: boolean;
}

/** The replay's order, with each step that only the recorded run has after the one that it followed there. */
function mergedKeys(recorded: Step[], replayed: Step[]): string[] {
  const kept = new Set(replayed.map(({ key }) => key));
  let previous: string | undefined;
  const after = Map.groupBy(recorded, ({ key }) => {
    if (kept.has(key)) previous = key;
    return previous;
  });
  const keys = [...(after.get(undefined) ?? []), ...replayed.flatMap((step) => after.get(step.key) ?? step)];
  return keys.map(({ key }) => key);
}

/** Pairs the steps of a recorded run and its replay by their places, each under the one that it is inside. */
export function pairSteps(before: Steps, after: Steps): Pair[] {
  function pairsInside(parent: string | undefined, depth: number): Pair[] {
    return mergedKeys(childrenOf(before, parent), childrenOf(after, parent)).flatMap((key) => {
      const [recorded, replayed] = [before.get(key), after.get(key)];
      const inside = pairsInside(key, depth + 1);
      const difference = differenceOf(recorded, replayed);
      const isReached = replayed !== undefined && replayed.status !== 'cancelled';
      const isParting = difference !== undefined && isReached && !inside.some((pair) => pair.isParting);
      return [{ key, depth, recorded, replayed, difference, isParting }, ...inside];
    });
  }
  return pairsInside(undefined, 0);
}

/** Where the two runs first part. */
export function firstParting(pairs: readonly Pair[]): Pair | undefined {
  return pairs.find(({ isParting }) => isParting) ?? pairs.find(({ difference }) => difference);
}
