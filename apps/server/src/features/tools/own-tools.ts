import type { ToolVersion } from '@bridle/flow';
import type { StoredDraft, WorkspaceData } from '@bridle/store';

export function draftAsVersion({ name, tool }: StoredDraft): ToolVersion {
  return { name, version: null, definition: tool };
}

/** Each of a workspace's tools, by name: its latest version, or its draft while it has none. */
export async function ownTools({ tools, toolDrafts }: WorkspaceData): Promise<ToolVersion[]> {
  const all = [...(await toolDrafts.list()).map(draftAsVersion), ...(await tools.list())];
  return [...new Map(all.map((tool) => [tool.name, tool])).values()].sort((a, b) => a.name.localeCompare(b.name));
}

export async function hasTool({ tools, toolDrafts }: WorkspaceData, name: string): Promise<boolean> {
  return Boolean((await toolDrafts.find(name)) ?? (await tools.find({ name, version: 'latest' })));
}
