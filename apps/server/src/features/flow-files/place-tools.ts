import type { UpdateReport } from '@bridle/api';
import { type CustomTool, type FlowBundle, isReviewed, isSameJson, type Toolset, toolsUsedIn } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { toolsetOf } from '../flows/live-change.ts';
import { checkTool } from '../tools/check-tool.ts';
import { serverKindOf } from '../tools/kinds/registry.ts';

/** Where a file's tool goes in a workspace, and what must be stored for that. */
export interface ToolPlace extends Omit<UpdateReport['tools'][number], 'reaches'> {
  tool: CustomTool;
  /** The version that is, or will be, the file's. A tool that waits for review has none. */
  version?: number;
  /** The version that a new one follows: 0 for a new tool. */
  after?: number;
  isLatest: boolean;
  isStored: boolean;
}

/**
 * Finds a tool's place, and stores nothing. Any version with the same definition will do. Otherwise a tool that is in
 * `own`, those that the flow uses already, is the one to change; another of the same name is left alone. `claimed` are
 * the names of the file's other tools.
 */
async function placeTool(
  data: WorkspaceData,
  was: string,
  tool: CustomTool,
  own: ReadonlySet<string>,
  claimed: ReadonlySet<string>,
): Promise<ToolPlace> {
  const stored = { was, tool, isStored: true, isLatest: true };
  // An export calls a second version of one tool NAME_vN.
  const [, base = '', number] = /^(.+)_v(\d+)$/.exec(was) ?? [];
  const older = own.has(base) ? await data.tools.find({ name: base, version: Number(number) }) : undefined;
  if (older && isSameJson(older.definition, tool))
    return { ...stored, name: base, outcome: 'reused', version: older.version, isLatest: false };

  for (let count = 1; ; count++) {
    const name = count === 1 ? was : `${was.slice(0, 60)}_${count}`;
    if (count > 1 && claimed.has(name)) continue;
    const versions = await data.tools.versions(name);
    const draft = await data.toolDrafts.find(name);
    const same = versions.find(({ definition }) => isSameJson(definition, tool));
    if (same) return { ...stored, name, outcome: 'reused', version: same.version, isLatest: same === versions[0] };
    // Until it is published, the name of a tool that has versions stands for those.
    if (isSameJson(draft?.tool, tool) && (own.has(name) || versions.length === 0))
      return { ...stored, name, outcome: 'to_review' };
    const taken = versions[0]?.definition ?? draft?.tool;
    if (taken && !(own.has(name) && taken.kind === tool.kind)) continue;
    if (isReviewed(tool)) return { ...stored, name, outcome: 'to_review', isStored: false };
    const version = await data.tools.nextVersion(name);
    return {
      ...stored,
      name,
      outcome: taken ? 'updated' : 'added',
      version,
      after: versions[0]?.version ?? 0,
      isStored: false,
    };
  }
}

/** Checks and places those of a file's tools that a node uses, in an order that is not the file's to choose. */
export async function placeTools(scope: Scope, bundle: FlowBundle, own: ReadonlySet<string>): Promise<ToolPlace[]> {
  const { tools = {} } = bundle;
  const claimed = toolsUsedIn(bundle);
  const places: ToolPlace[] = [];
  for (const was of [...claimed].filter((name) => Object.hasOwn(tools, name)).sort()) {
    const tool = await checkTool(scope, was, tools[was] as CustomTool);
    const place = await placeTool(scope.data, was, tool, own, claimed);
    claimed.add(place.name);
    places.push(place);
  }
  return places;
}

/** Those that are not stored yet. */
export function newTools(places: readonly ToolPlace[]): Toolset {
  const due = places.filter(({ isStored }) => !isStored);
  return toolsetOf(due.map(({ name, version = null, tool }) => ({ name, version, definition: tool })));
}

/** An API or MCP tool becomes a draft: a person here decides what it may touch. */
export async function storeTools(data: WorkspaceData, by: string, places: readonly ToolPlace[]): Promise<void> {
  for (const { name, tool, after } of places.filter(({ isStored }) => !isStored)) {
    await serverKindOf(tool).adopt?.(data, tool);
    if (!isReviewed(tool)) await data.tools.add(name, tool, by, after);
    else {
      const revision = (await data.toolDrafts.find(name))?.revision ?? 0;
      await data.toolDrafts.save({ name, tool, revision, reviewed: false, notes: [] }, by, ['Imported with a flow']);
    }
  }
}
