import { driftFrom, serverOf, type ToolListing, type ToolVersion } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

/** These versions, each MCP tool with how its server's last listing differs from it. Nothing is fetched. */
export async function withDrift<Version extends ToolVersion>(
  { mcpServers }: WorkspaceData,
  versions: Version[],
): Promise<Version[]> {
  const servers = await mcpServers.list();
  const listings = new Map<string, Promise<ToolListing | undefined>>();
  return Array.fromAsync(versions, async (version) => {
    const { definition } = version;
    if (definition.kind !== 'mcp') return version;
    const server = serverOf(definition, servers);
    const listed = server && (await listings.getOrInsertComputed(server.name, (name) => mcpServers.listingOf(name)));
    const drift = listed && driftFrom(definition.remote, listed);
    return drift ? { ...version, drift } : version;
  });
}
