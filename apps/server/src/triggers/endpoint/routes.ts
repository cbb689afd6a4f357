import type { endpointRoutes } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import { flowOpenApiDocument } from '../../platform/http/flow-openapi.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import { visibleFlow } from '../../platform/runs/run-call.ts';
import { runEndpoint } from './run-endpoint.ts';

export const endpointHandlers: Handlers<typeof endpointRoutes> = {
  'POST /run/:slug': runEndpoint,

  async 'GET /api/flows/:slug/openapi.json'({ services, principal, data, params: { slug }, incoming }) {
    const { definitions } = data;
    const { definitionId, version } = await visibleFlow(services, principal, slug);
    const file = await definitions.get<FlowFile>(definitionId);
    return flowOpenApiDocument(services.site.originOf(incoming), slug, String(version), file);
  },
};
