import { type CustomTool, isSameJson } from '@bridle/flow';
import type { UpdateReport } from '@bridle/flow/api';
import type { AccountData } from '@bridle/store';
import { adoptServer } from '../mcp-client/server-address.ts';

/** Where a file's tool goes in an account, and what must be stored for that. */
export interface ToolPlace extends Omit<UpdateReport['tools'][number], 'reaches'> {
  tool: CustomTool;
  /** The version that is, or will be, the file's. A tool that waits for review has none. */
  version?: number;
  isLatest: boolean;
  isStored: boolean;
}

/**
 * Finds a tool's place, and stores nothing. Any version with the same definition will do. Otherwise a tool that is in
 * `own`, those that the flow uses already, is the one to change; another of the same name is left alone. `claimed` are
 * the names of the file's other tools.
 */
export async function placeTool(
  data: AccountData,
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
    if (isSameJson(draft?.tool, tool)) return { ...stored, name, outcome: 'to_review' };
    const taken = versions[0]?.definition ?? draft?.tool;
    if (taken && !(own.has(name) && taken.kind === tool.kind)) continue;
    if (tool.kind !== 'python') return { ...stored, name, outcome: 'to_review', isStored: false };
    const version = (versions[0]?.version ?? 0) + 1;
    return { ...stored, name, outcome: taken ? 'updated' : 'added', version, isStored: false };
  }
}

/** An API or MCP tool becomes a draft: a person here decides what it may touch. */
export async function storeTool(data: AccountData, by: string, place: ToolPlace): Promise<void> {
  const { name, tool, version = 1 } = place;
  if (place.isStored) return;
  if (tool.kind === 'mcp') await adoptServer(data, tool);
  if (tool.kind === 'python') await data.tools.add(name, tool, by, version - 1);
  else {
    const revision = (await data.toolDrafts.find(name))?.revision ?? 0;
    await data.toolDrafts.save({ name, tool, revision, reviewed: false, notes: [] }, by, ['Imported with a flow']);
  }
}
