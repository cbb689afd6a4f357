import type { ImportReport } from '@bridle/api';
import { calledFlows, calleesFirst, type FlowFile, isSameFlow, withoutPins } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { liveFileOf, withToolsPinned } from '../../platform/library/dependencies.ts';
import { type Existing, localise, type Places } from './localise.ts';
import { switchesOf, withSwitches } from './trigger-switches.ts';

/** A called flow's place in the workspace. It has a draft to save unless the live version there is the file's. */
interface FlowPlace {
  existing: Existing;
  draft?: FlowFile;
}

/** A called flow as the report names it, with the draft to store if that is not there yet. */
type PlacedFlow = ImportReport['flows'][number] & { draft?: FlowFile };

/** Whether an import may write the draft at a slug. */
type MayChange = (slug: string, existing: Existing) => boolean;

export async function existingAt(data: WorkspaceData, slug: string): Promise<Existing> {
  const stored = await data.flows.find(slug);
  return { id: stored?.id, draft: stored?.draft, live: await liveFileOf(data, stored) };
}

export function isAlike(stored: FlowFile | undefined, draft: FlowFile): boolean {
  return stored !== undefined && isSameFlow(withSwitches(stored, switchesOf(stored)), draft);
}

/** Undefined if the slug belongs to a flow that is another, and that must be left alone. */
async function placeAt(
  data: WorkspaceData,
  slug: string,
  file: FlowFile,
  places: Places,
  mayChange: MayChange,
): Promise<FlowPlace | undefined> {
  const existing = await existingAt(data, slug);
  const asLive = await withToolsPinned(data, localise(file, places, { draft: existing.live }));
  if (isAlike(existing.live, withoutPins(asLive))) return { existing };
  const draft = await withToolsPinned(data, localise(file, places, existing));
  const isWaiting = !existing.live && isAlike(existing.draft, draft);
  return isWaiting || mayChange(slug, existing) ? { existing, draft } : undefined;
}

/**
 * Places each flow that a file calls under its own slug or the first numbered one that will do, and stores nothing.
 * The slugs go into `places`. Nothing depends on their order in the file.
 */
export async function placeFlows(
  data: WorkspaceData,
  root: FlowFile,
  flows: Record<string, FlowFile>,
  places: Places,
  mayChange: MayChange,
): Promise<PlacedFlow[]> {
  const order = calleesFirst(Object.keys(flows).sort(), (was) => calledFlows(flows[was] as FlowFile));
  const claimed = new Set([...order, ...[root, ...Object.values(flows)].flatMap(calledFlows)]);
  const placed = new Map<string, FlowPlace>();
  const slugOf = (was: string): string => places.flows.get(was) ?? was;
  function moveOn(was: string): void {
    let number = 2;
    while (claimed.has(`${was.slice(0, 58)}-${number}`)) number++;
    places.flows.set(was, `${was.slice(0, 58)}-${number}`);
    claimed.add(slugOf(was));
    // A flow is the file's only if what it calls is, and flows may call each other.
    for (const other of order) if (calledFlows(flows[other] as FlowFile).includes(was)) placed.delete(other);
  }
  while (placed.size < order.length) {
    for (const was of order) {
      while (!placed.has(was)) {
        const place = await placeAt(data, slugOf(was), flows[was] as FlowFile, places, mayChange);
        if (place) placed.set(was, place);
        else moveOn(was);
      }
    }
  }
  return order.map((was) => {
    const { existing, draft } = placed.get(was) as FlowPlace;
    const due = draft && !isAlike(existing.draft, draft) ? draft : undefined;
    return { slug: slugOf(was), was, outcome: draft ? 'to_publish' : 'reused', draft: due };
  });
}
