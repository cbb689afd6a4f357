import type { McpServer, McpServerDetail, mcpServerRoutes } from '@bridle/api';
import { BridleError, serverOf, type ToolVersion } from '@bridle/flow';
import { iso, type WorkspaceData } from '@bridle/store';
import { audited } from '../../../../platform/audit.ts';
import type { Handlers, Scope } from '../../../../platform/http/handler.ts';
import { assertMayChangeLive, auditedSparingLiveSecrets, toolsToSpare } from '../../live-uses.ts';
import { ownTools } from '../../own-tools.ts';
import { checkServerName, storeAddress, writtenAddress } from './server-address.ts';
import { mcpChecks } from './server-checks.ts';
import { withDrift } from './with-drift.ts';

async function listServers(data: WorkspaceData): Promise<McpServer[]> {
  const servers = await data.mcpServers.list();
  const tools: ToolVersion[] = servers.length > 0 ? await withDrift(data, await ownTools(data)) : [];
  return servers.map((server) => {
    const { checkedAt, ...settings } = server;
    const picked = tools.flatMap(({ name, version, definition, drift }) =>
      definition.kind === 'mcp' && serverOf(definition, servers) === server
        ? [{ name, tool: definition.remote.name, version, drift }]
        : [],
    );
    return { ...settings, checkedAt: checkedAt ? iso(checkedAt) : null, picked };
  });
}

async function readServer(data: WorkspaceData, name: string): Promise<McpServerDetail> {
  await data.mcpServers.get(name);
  const server = (await listServers(data)).find((each) => each.name === name) as McpServer;
  return { ...server, tools: [], unusable: [], ...(await data.mcpServers.listingOf(name)) };
}

async function refuseWhileCalled(data: WorkspaceData, name: string, remedy: string): Promise<void> {
  const names = (await readServer(data, name)).picked.map((tool) => tool.name);
  if (names.length > 0) throw new BridleError('tool_in_use', `"${name}" is called by ${names.join(', ')}. ${remedy}`);
}

/** The gate holds a call by the listing of any server at its tool's address. */
async function assertMayChangeServer(scope: Scope, ...urls: (string | undefined)[]): Promise<void> {
  const tools = await toolsToSpare(scope);
  const tool = tools.find(({ definition }) => definition.kind === 'mcp' && urls.includes(definition.url));
  if (tool) assertMayChangeLive(scope.principal, `The published tool "${tool.name}" calls this server.`);
}

export const mcpServerHandlers: Handlers<typeof mcpServerRoutes> = {
  async 'GET /api/mcp-servers'({ data }) {
    return { items: await listServers(data), next: null };
  },

  'GET /api/mcp-servers/:name': ({ data, params }) => readServer(data, params.name),

  async 'PUT /api/mcp-servers/:name'({ params: { name }, body, ...scope }) {
    const { services, principal, data } = scope;
    checkServerName(name);
    const url = writtenAddress(body.url);
    const before = (await data.mcpServers.list()).find((server) => server.name === name);
    if (before && body.isNew) throw new BridleError('tool_changed', `There is already an MCP server "${name}".`);
    if (before && before.url !== url)
      await refuseWhileCalled(
        data,
        name,
        'They were reviewed for its present address, so add the new one as another server.',
      );
    await assertMayChangeServer(scope, url, before?.url);
    await auditedSparingLiveSecrets(scope, async ({ data, audit }) => {
      const address = await storeAddress(data, name, url, body, before);
      await data.mcpServers.put(name, address);
      audit(
        'tool.server_saved',
        name,
        URL.parse(url)?.origin ?? url,
        address.secret && `Secret: ${address.secret}`,
        body.token && 'new token',
      );
    });
    await mcpChecks(services).check(principal.workspace, await data.mcpServers.get(name));
    return readServer(data, name);
  },

  async 'POST /api/mcp-servers/:name/check'({ services, principal, data, params: { name } }) {
    await mcpChecks(services).check(principal.workspace, await data.mcpServers.get(name));
    return readServer(data, name);
  },

  async 'DELETE /api/mcp-servers/:name'({ params: { name }, ...scope }) {
    const { data } = scope;
    await refuseWhileCalled(data, name, 'Delete those tools first.');
    await assertMayChangeServer(scope, (await data.mcpServers.get(name)).url);
    await audited(scope, async ({ data, audit }) => {
      await data.mcpServers.remove(name);
      audit('tool.server_deleted', name);
    });
  },
};
