import { BridleError, builtInCatalog } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

/** Refuses a name for a new tool, if the tool would take the place of a built-in in a live flow. */
export async function assertReplacesNoBuiltIn({ tools, versions }: WorkspaceData, name: string): Promise<void> {
  if (!builtInCatalog(name) || (await tools.find({ name, version: 'latest' }))) return;
  const [user] = await versions.liveNaming('tool', name);
  if (!user) return;
  throw new BridleError('tool_in_use', `"${name}" is a built-in tool that "${user.slug}" uses. Choose another name.`);
}
