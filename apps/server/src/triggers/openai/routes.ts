import type { OpenAiModel, protocolRoutes } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { notFound, type PublishedFlow, type WorkspaceData } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { visibleFlows } from '../../platform/runs/run-call.ts';
import { completeChat } from './completions.ts';

function toModel({ slug, publishedAt }: PublishedFlow): OpenAiModel {
  return { id: slug, object: 'model', created: Math.floor(publishedAt / 1000), owned_by: 'bridle' };
}

async function assertApiTool({ tools, toolDrafts }: WorkspaceData, name: string): Promise<void> {
  const latest = await tools.find({ name, version: 'latest' });
  if (!latest && !(await toolDrafts.find(name))) notFound('tool', name);
  if (latest && latest.definition.kind !== 'api')
    throw new BridleError(
      'invalid_request',
      `Only an API tool can be offered. Put "${name}" in a flow, and publish that.`,
    );
}

export const protocolHandlers: Handlers<typeof protocolRoutes> = {
  async 'GET /v1/models'({ services, principal }) {
    return { object: 'list', data: (await visibleFlows(services, principal)).map(toModel) };
  },

  async 'GET /v1/models/:id'({ services, principal, params: { id } }) {
    return toModel((await visibleFlows(services, principal)).find(({ slug }) => slug === id) ?? notFound('flow', id));
  },

  'POST /v1/chat/completions': completeChat,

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
    return (await import('../mcp/serve.ts')).serveMcp(request, body);
  },

  async 'GET /api/offered-tools'({ data }) {
    return { tools: await data.offers.tools() };
  },

  async 'GET /api/tools/:name/mcp'({ data, params: { name } }) {
    await assertApiTool(data, name);
    return { offered: await data.offers.hasTool(name) };
  },

  async 'PUT /api/tools/:name/mcp'({ data, params: { name }, body }) {
    await assertApiTool(data, name);
    await data.offers.setTool(name, body.offered);
    return body;
  },
};
