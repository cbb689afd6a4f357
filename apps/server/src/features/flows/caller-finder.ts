import { calledFlows } from '@bridle/flow';
import type { LiveFlow, WorkspaceData } from '@bridle/store';

/** Each search reads every live version, so after this many, all callers are fetched in one. */
const MOST_SEARCHES = 5;

async function callersBySlug({ versions }: WorkspaceData): Promise<Map<string, LiveFlow[]>> {
  const callers = new Map<string, LiveFlow[]>();
  for (const caller of await versions.liveHolding('"flow":'))
    for (const slug of calledFlows(caller.file)) callers.getOrInsert(slug, []).push(caller);
  return callers;
}

/** Finds the live flows that call a flow, for any number of flows in a row. */
export function callerFinder(data: WorkspaceData): (slug: string) => Promise<LiveFlow[]> {
  let searches = 0;
  let all: Map<string, LiveFlow[]> | undefined;
  return async (slug) => {
    if (++searches > MOST_SEARCHES) all ??= await callersBySlug(data);
    if (all) return all.get(slug) ?? [];
    return (await data.versions.liveNaming('flow', slug)).filter(({ file }) => calledFlows(file).includes(slug));
  };
}
