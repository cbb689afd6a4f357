import type { endpointRoutes } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import type { Handlers } from '../../platform/http/handler.ts';
import { visibleFlow } from '../../platform/runs/run-call.ts';
import { flowOpenApiDocument } from './flow-openapi.ts';
import { runEndpoint } from './run-endpoint.ts';

export const endpointHandlers: Handlers<typeof endpointRoutes> = {
  'POST /run/:slug': runEndpoint,

  async 'GET /api/flows/:slug/openapi.json'({ services, principal, data, params: { slug }, incoming }) {
    const { definitionId, version } = await visibleFlow(services, principal, slug);
    const file = await data.definitions.get<FlowFile>(definitionId);
    return flowOpenApiDocument(services.site.originOf(incoming), slug, String(version), file);
  },
};
