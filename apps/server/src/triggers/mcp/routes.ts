import type { mcpRoutes } from '@bridle/api';
import { BridleError, kindOf } from '@bridle/flow';
import { notFound, type WorkspaceData } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';

async function assertApiTool({ tools, toolDrafts }: WorkspaceData, name: string): Promise<void> {
  const latest = await tools.find({ name, version: 'latest' });
  if (!latest && !(await toolDrafts.find(name))) notFound('tool', name);
  if (latest && !kindOf(latest.definition).mayBeOffered)
    invalid(`Only an API tool can be offered. Put "${name}" in a flow, and publish that.`);
}

export const mcpHandlers: Handlers<typeof mcpRoutes> = {
  async 'POST /mcp'(request) {
    const { services, incoming, body } = request;
    // MCP has a server refuse other sites' pages, even with a key, and also those that reach it under a name of theirs.
    if (incoming.headers.origin !== undefined) {
      if (!services.site.knowsHost(incoming) || !services.site.isOwnOrigin(incoming))
        throw new BridleError(
          'forbidden',
          'Pages of other sites may not call /mcp. If that site is this app, set BRIDLE_URL.',
        );
    }
    return (await import('./serve.ts')).serveMcp(request, body);
  },

  async 'GET /api/offered-tools'({ data }) {
    return { tools: await data.offers.tools() };
  },

  async 'GET /api/tools/:name/mcp'({ data, params: { name } }) {
    await assertApiTool(data, name);
    return { offered: await data.offers.hasTool(name) };
  },

  async 'PUT /api/tools/:name/mcp'({ params: { name }, body, ...scope }) {
    await assertApiTool(scope.data, name);
    await audited(scope, async ({ data, audit }) => {
      await data.offers.setTool(name, body.offered);
      audit(body.offered ? 'tool.offered' : 'tool.withdrawn', name, 'Over MCP');
    });
    return body;
  },
};
