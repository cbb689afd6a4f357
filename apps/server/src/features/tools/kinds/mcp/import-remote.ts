import { BridleError, type ImportedTool, type McpTool } from '@bridle/flow';
import { notFound, type StoredDraft, type WorkspaceData } from '@bridle/store';
import { importers } from '../../importers.ts';

/** Takes a tool as its MCP server last listed it. Taking it again keeps the decisions that still apply. */
export async function importRemote(
  { mcpServers }: WorkspaceData,
  serverName: string,
  toolName: string,
  before: StoredDraft | undefined,
): Promise<ImportedTool<McpTool>> {
  const server = await mcpServers.get(serverName);
  const listing = await mcpServers.listingOf(serverName);
  const remote = listing?.tools.find(({ name }) => name === toolName);
  const fault = !remote && listing?.unusable.find(({ name }) => name === toolName);
  if (fault) throw new BridleError('invalid_request', `${toolName} cannot be imported. ${fault.reason}`);
  const { importRemoteTool, keepDecisions } = await importers();
  const imported = importRemoteTool(server, remote ?? notFound(`tool on ${serverName} called`, toolName));
  return before?.tool.kind === 'mcp' ? keepDecisions(before.tool, imported) : imported;
}
