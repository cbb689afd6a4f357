import type { Promotion } from '@bridle/api';
import { asPublished, type CustomTool, describeChanges, type Toolset, toolKey } from '@bridle/flow';
import type { StoredDraft } from '@bridle/store';
import { toolsetOf } from '../flows/live-change.ts';
import { type KnownVersion, type ToolHistories, toolEssence } from './essence.ts';
import { ownWorkIn } from './own-work.ts';
import type { Cargo, Sides } from './source.ts';

export interface Planning extends Sides {
  sourceTools: ToolHistories;
  targetTools: ToolHistories;
}

/** A version that the target is to get. One without an `original` puts the target's latest back on top. */
interface Addition {
  version: number;
  definition: CustomTool;
  essence: string;
  original?: KnownVersion;
}

/** What becomes of one of the source's tools in the target. */
export interface ToolPlan {
  name: string;
  was: string;
  /** The source's id, unless the target's tool has it already. */
  newId: string | undefined;
  /** The source's versions that are in use, the oldest first. */
  wanted: KnownVersion[];
  /** The target's versions, the newest first, and its draft. */
  versions: KnownVersion[];
  draft: StoredDraft | undefined;
  additions: Addition[];
  conflicts: Promotion['conflicts'];
}

/** The target's number for a definition, once the plan is carried out. */
export function numberFor({ additions, versions }: ToolPlan, essence: string | undefined): number | undefined {
  return [...additions.toReversed(), ...versions].find((version) => version.essence === essence)?.version;
}

/** The versions that these plans add, by the keys that will stand for them. */
export function addedTools(plans: readonly ToolPlan[]): Toolset {
  return toolsetOf(
    plans.flatMap(({ name, additions }) => additions.map(({ version, definition }) => ({ name, version, definition }))),
  );
}

/**
 * Each tool's name in the target: that of its copy, whichever side has renamed it; else its own. That gets a number if
 * it is taken by a tool of another kind, or by the copy of another tool.
 */
async function namesFor(
  { source, target, targetTools }: Planning,
  tools: ReadonlyMap<string, CustomTool>,
): Promise<Pick<ToolPlan, 'name' | 'was' | 'newId'>[]> {
  const [sourceIds, targetIds] = [await source.data.tools.ids(), await target.data.tools.ids()];
  const copies = new Map(targetIds.entries().map(([name, id]) => [id, name]));
  const taken = new Set(sourceIds.values().flatMap((id) => [copies.get(id) ?? []].flat()));
  const placed = [];
  for (const [was, { kind }] of tools) {
    const id = sourceIds.get(was);
    let name = copies.get(id ?? '');
    const newId = name === undefined ? id : undefined;
    for (let count = 1; name === undefined; count++) {
      const next = count === 1 ? was : `${was.slice(0, 60)}_${count}`;
      const there = (await targetTools(next))[0]?.definition ?? (await target.data.toolDrafts.find(next))?.tool;
      const isFree = count === 1 ? !there || there.kind === kind : !there && !sourceIds.has(next);
      if (isFree && !taken.has(next)) name = next;
    }
    taken.add(name);
    placed.push({ name, was, newId });
  }
  return placed;
}

/** The versions that the target lacks, in an order that leaves the right one the latest. */
function missingVersions(
  history: readonly KnownVersion[],
  wanted: readonly KnownVersion[],
  versions: readonly KnownVersion[],
  isFollowed: boolean,
): Omit<Addition, 'version'>[] {
  const [latest] = versions;
  const missing = wanted.filter(
    (each) => !versions.some(({ essence }) => essence === each.essence) || (isFollowed && each === wanted.at(-1)),
  );
  const last = missing.at(-1);
  if (!last || (missing.length === 1 && last.essence === latest?.essence)) return [];
  const added = missing.map((original) => ({ definition: original.definition, essence: original.essence, original }));
  // An old version that a node is pinned to must not become the latest for the flows that follow the tool.
  const isOlder = history.some(({ essence, version }) => essence === latest?.essence && version > last.version);
  return latest && isOlder ? [...added, { definition: latest.definition, essence: latest.essence }] : added;
}

async function conflictsOf(planning: Planning, plan: Omit<ToolPlan, 'conflicts'>): Promise<string[]> {
  const { source, target } = planning;
  const { name, was, versions, draft, additions } = plan;
  if (additions.length === 0) return [];
  const [latest] = versions;
  const known = new Set((await planning.sourceTools(was)).map(({ essence }) => essence));
  const promoted = await target.data.promotions.toolVersions(name, source.id);
  const published = ownWorkIn(planning, {
    target: versions.map((version) => ({ ...version, isPromoted: promoted.has(version.version) })),
    live: latest?.version ?? 0,
    source: known,
    incoming: additions.map(({ essence }) => essence),
  });
  const drafted = draft && asPublished(draft.tool);
  const edits =
    drafted && !known.has(toolEssence(drafted)) && latest && describeChanges(latest.definition, drafted, true);
  return [
    published,
    edits && edits.length > 0 && `has a draft in ${target.name} with unpublished edits: ${edits.join('; ')}.`,
    drafted && !latest && !known.has(toolEssence(drafted)) && `is a draft in ${target.name} that was never published.`,
  ].flatMap((detail) => detail || []);
}

/** Stores nothing. */
export async function planTools(planning: Planning, cargo: Cargo): Promise<ToolPlan[]> {
  const { data } = planning.target;
  const inUse = [...cargo.tools.values()].sort((a, b) => a.name.localeCompare(b.name));
  const plans: ToolPlan[] = [];
  for (const place of await namesFor(planning, new Map(inUse.map(({ name, definition }) => [name, definition])))) {
    const { name, was } = place;
    const history = await planning.sourceTools(was);
    const numbers = new Set(inUse.filter((tool) => tool.name === was).map(({ version }) => version));
    const used = history.filter(({ version }) => numbers.has(version));
    const wanted = used.filter((each) => used.find(({ essence }) => essence === each.essence) === each).reverse();
    const versions = await planning.targetTools(name);
    const missing = missingVersions(
      history,
      wanted,
      versions,
      cargo.tools.has(toolKey({ name: was, version: 'latest' })),
    );
    const next = missing.length > 0 ? await data.tools.nextVersion(name) : 0;
    const additions = missing.map((addition, index) => ({ ...addition, version: next + index }));
    const plan = { ...place, wanted, versions, additions, draft: await data.toolDrafts.find(name) };
    const conflicts = (await conflictsOf(planning, plan)).map(
      (detail) => ({ kind: 'tool', name, detail: `The tool "${name}" ${detail}` }) as const,
    );
    plans.push({ ...plan, conflicts });
  }
  return plans;
}
