import { isDeepStrictEqual } from 'node:util';
import type { flowRoutes } from '@bridle/api';
import { assertNoErrors, type FlowFile } from '@bridle/flow';
import type { Handlers, RouteRequest } from '../../platform/http/handler.ts';
import { withToolsPinned } from '../../platform/library/dependencies.ts';
import { onceStored } from '../../platform/runs/run-response.ts';
import { followRenames } from '../test-cases/follow-renames.ts';
import { deleteFlow } from './delete-flow.ts';
import { endpointUrl, flowDetail } from './flow-view.ts';
import { type Published, publishFlow, rollBackFlow } from './publish-flow.ts';
import { reportPresence } from './report-presence.ts';
import { reusedNames } from './reused-names.ts';
import { runDraft } from './run-draft.ts';
import { checkSlug, createDraft, putDraft } from './slugs.ts';
import { tagFlow } from './tag-flow.ts';

const MOST_NAMED_FLOWS = 200;

function withUrl(
  { services, incoming, params }: RouteRequest<'POST /api/flows/:slug/publish' | 'POST /api/flows/:slug/rollback'>,
  { version, opens }: Published,
): Published & { url: string } {
  return { version, url: endpointUrl(services.site.originOf(incoming), params.slug), opens };
}

export const flowHandlers: Handlers<typeof flowRoutes> = {
  async 'GET /api/flows'({ services, data, incoming, query }) {
    const origin = services.site.originOf(incoming);
    const page = await data.flowList.page(query);
    if (page.items.length === 0) return { ...page, items: [] };
    // A statement cannot name any number of ids.
    const ids = page.items.length <= MOST_NAMED_FLOWS ? page.items.map(({ id }) => id) : undefined;
    const lastRuns = await data.runs.lastOfEachFlow(ids);
    const items = page.items.map((flow) => ({
      ...flow,
      url: endpointUrl(origin, flow.slug),
      lastRun: lastRuns.get(flow.slug) ?? null,
    }));
    return { ...page, items };
  },

  'GET /api/flow-tags': async ({ data }) => ({ items: await data.flowList.tags(), next: null }),

  'PATCH /api/flows/:slug/tags': async (request) => ({
    tags: await tagFlow(request, request.params.slug, request.body),
  }),

  'POST /api/flows/:slug/presence': (request) => reportPresence(request, request.params.slug, request.body),

  async 'POST /api/flows'(request) {
    const { data } = request;
    const slug = await createDraft(data, await withToolsPinned(data, request.body));
    return flowDetail(request, await data.flows.get(slug));
  },

  async 'GET /api/flows/:slug'(request) {
    return flowDetail(request, await request.data.flows.get(request.params.slug, request.query));
  },

  async 'PUT /api/flows/:slug'(request) {
    const { services, principal, data, params, body } = request;
    checkSlug(params.slug);
    const problems = await services.library.problems(principal.workspace, body);
    assertNoErrors(problems);
    await putDraft(data, params.slug, await withToolsPinned(data, body));
    const stored = await data.flows.get(params.slug);
    // Pinning a tool, or another's save, may have changed what was checked.
    return flowDetail(request, stored, isDeepStrictEqual(stored.draft, body) ? problems : undefined);
  },

  async 'PUT /api/flows/:slug/draft'(request) {
    const { data, params, body } = request;
    const before = await data.flows.get(params.slug, body);
    await data.flows.save(params.slug, await withToolsPinned(data, body.flow), body);
    await followRenames(data, before, body.flow);
    return flowDetail(request, await data.flows.get(params.slug));
  },

  'DELETE /api/flows/:slug': (request) => deleteFlow(request, request.params.slug, request.query),

  async 'POST /api/flows/:slug/publish'(request) {
    return withUrl(request, await publishFlow(request, request.params.slug, request.body));
  },

  async 'GET /api/flows/:slug/acceptances'({ data, params }) {
    return { items: await data.acceptances.list((await data.flows.get(params.slug)).id), next: null };
  },

  async 'POST /api/flows/:slug/rollback'(request) {
    return withUrl(request, await rollBackFlow(request, request.params.slug, request.body));
  },

  async 'GET /api/flows/:slug/versions'({ data, params }) {
    const stored = await data.versions.list(await data.flows.get(params.slug));
    return { items: stored.map(({ definitionId: _, ...version }) => version), next: null };
  },

  async 'GET /api/flows/:slug/versions/:version'({ data, params }) {
    const { definitionId, ...version } = await data.versions.get(await data.flows.get(params.slug), params.version);
    const flow = await data.definitions.get<FlowFile>(definitionId);
    return { ...version, flow, replaced: await reusedNames(data, flow, version.createdAt) };
  },

  async 'POST /api/flows/:slug/test'(request) {
    return onceStored(request, await runDraft(request, request.params.slug, request.body));
  },
};
