import type { Sides } from './source.ts';

/** A version of a flow or a tool in the target. */
export interface PastVersion {
  version: number;
  by: string;
  essence: string;
  /** From this source. */
  isPromoted: boolean;
}

interface Histories {
  /** The newest first. */
  target: readonly PastVersion[];
  live: number;
  /** The essences of all the source's versions. */
  source: ReadonlySet<string>;
  incoming: readonly string[];
}

/** What was done in the target that a promotion would undo, in words: a version of its own, or a way back to an earlier one. */
export function ownWorkIn({ target }: Sides, histories: Histories): string | undefined {
  const fromLive = histories.target.filter(({ version }) => version <= histories.live);
  const [live] = fromLive;
  if (!live) return undefined;
  // Switching a trigger on makes a version that does the same.
  const end = fromLive.findIndex(({ essence }) => essence !== live.essence);
  const alike = end < 0 ? fromLive : fromLive.slice(0, end);
  const isPromoted = alike.some((version) => version.isPromoted);
  if (!isPromoted && !histories.source.has(live.essence)) {
    const { version, by } = alike.at(-1) ?? live;
    return `has version ${version} in ${target.name}, published by ${by}, which the source has never had.`;
  }
  if (isPromoted && live === histories.target[0]) return undefined;
  const undone = histories.target.find(
    ({ essence }) => essence !== live.essence && histories.incoming.includes(essence),
  );
  return undone && `had this as version ${undone.version} in ${target.name}, where that was undone.`;
}
