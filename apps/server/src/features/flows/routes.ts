import { isDeepStrictEqual } from 'node:util';
import type { flowRoutes } from '@bridle/api';
import {
  alertedFlow,
  assertNoErrors,
  assertRunnable,
  BridleError,
  calledFlows,
  type FlowFile,
  mapYielding,
} from '@bridle/flow';
import type { Handlers } from '../../platform/http/handler.ts';
import { liveFileOf, withToolsPinned } from '../../platform/library/dependencies.ts';
import { cancelRuns } from '../../platform/runs/erase-runs.ts';
import { onceStored } from '../../platform/runs/run-response.ts';
import { endedRun } from '../debugging/ended-run.ts';
import { followRenames } from '../debugging/follow-renames.ts';
import { partialRun } from '../debugging/partial-run.ts';
import { assertPassed, testDraft } from '../debugging/run-tests.ts';
import { filesInUse } from '../tools/tool-uses.ts';
import { endpointUrl, flowDetail, flowListItem } from './flow-view.ts';
import { changeLive } from './live-change.ts';
import { assertNoReusedNames, reusedNames } from './reused-names.ts';
import { checkSlug, createDraft } from './slugs.ts';
import { assertCallersFit } from './stale-callers.ts';
import { passTriggers } from './trigger-gate.ts';

export const flowHandlers: Handlers<typeof flowRoutes> = {
  async 'GET /api/flows'({ services, data, incoming }) {
    const origin = services.site.originOf(incoming);
    const flows = await data.flows.list();
    const lastRuns = await data.runs.lastOfEachFlow();
    const items = await mapYielding(flows, async (flow) =>
      flowListItem(origin, flow, flow.changed ? await liveFileOf(data, flow) : flow.draft, lastRuns.get(flow.slug)),
    );
    return { items: await Promise.all(items), next: null };
  },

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
    const { flows } = data;
    const draft = await withToolsPinned(data, body);
    if (!(await flows.create(params.slug, draft))) await flows.save(params.slug, draft);
    const stored = await flows.get(params.slug);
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

  async 'DELETE /api/flows/:slug'({ services, principal, data, params: { slug }, query }) {
    const { id, live } = await data.flows.get(slug, query);
    const callers = (await filesInUse(data)).filter(
      (use) => use.slug !== slug && [...calledFlows(use.file), alertedFlow(use.file)].includes(slug),
    );
    if (callers.length > 0 && live) {
      const names = [...new Set(callers.map(({ name }) => name))].join(', ');
      throw new BridleError(
        'flow_in_use',
        `"${slug}" is called by ${names}. Take it out of their drafts and live versions first.`,
        { data: { callers: [...new Map(callers.map(({ slug, name }) => [slug, { slug, name }])).values()] } },
      );
    }
    await data.flows.remove(slug);
    await services.caches.clear(principal.workspace);
    await services.starter.flushRuns(principal.workspace);
    // A run that waits would outlive its flow. One that is under way is left to finish.
    await cancelRuns(services, await data.runs.waitingOf(id));
  },

  async 'POST /api/flows/:slug/publish'(request) {
    const {
      services,
      principal,
      data,
      params: { slug },
      body,
      incoming,
    } = request;
    const { flows, versions } = data;
    const flow = await flows.get(slug, body);
    assertNoErrors(await services.library.problems(principal.workspace, flow.draft));
    // A draft may have been saved before its API tool had a version.
    const draft = await withToolsPinned(data, flow.draft);
    if (draft !== flow.draft) await flows.save(slug, draft, { flowId: flow.id, revision: flow.revision });
    const opens = await passTriggers(services, principal.workspace, flow, draft);
    const results = body.skipTests ? [] : await testDraft(services, principal.workspace, { ...flow, draft });
    const version = await changeLive(request, { flow: { stored: flow, file: draft, isNew: true } }, body, async () => {
      assertPassed(results);
      if (!body.skipCallers) await assertCallersFit(data, flow, draft);
      return versions.publish({ ...flow, draft }, body.note);
    });
    services.jobs.runSoon();
    return { version, url: endpointUrl(services.site.originOf(incoming), slug), opens };
  },

  async 'GET /api/flows/:slug/acceptances'({ data, params }) {
    const { flows, acceptances } = data;
    return { items: await acceptances.list((await flows.get(params.slug)).id), next: null };
  },

  async 'POST /api/flows/:slug/rollback'(request) {
    const { services, principal, data, params, body, incoming } = request;
    const { slug } = params;
    const owner = principal.workspace;
    const flow = await data.flows.get(slug, body);
    // A tool that the version uses may have changed or gone since.
    const { definitionId, createdAt } = await data.versions.get(flow, body.version);
    const file = await data.definitions.get<FlowFile>(definitionId);
    await assertNoReusedNames(data, file, createdAt, `Version ${body.version}`);
    assertRunnable(await services.library.problems(owner, file));
    const opens = await passTriggers(services, owner, flow, file);
    await changeLive(request, { flow: { stored: flow, file, isNew: false } }, body, async () => {
      if (!body.skipCallers) await assertCallersFit(data, flow, file);
      await data.versions.makeLive(flow, body.version);
    });
    services.jobs.runSoon();
    return { version: body.version, url: endpointUrl(services.site.originOf(incoming), slug), opens };
  },

  async 'GET /api/flows/:slug/versions'({ data, params }) {
    const { flows, versions } = data;
    const stored = await versions.list(await flows.get(params.slug));
    return { items: stored.map(({ definitionId: _, ...version }) => version), next: null };
  },

  async 'GET /api/flows/:slug/versions/:version'({ data, params }) {
    const { definitionId, ...version } = await data.versions.get(await data.flows.get(params.slug), params.version);
    const flow = await data.definitions.get<FlowFile>(definitionId);
    return { ...version, flow, replaced: await reusedNames(data, flow, version.createdAt) };
  },

  async 'POST /api/flows/:slug/test'({ services, principal, data, params: { slug }, body }) {
    const { upTo, reuse, conversation } = body;
    if (reuse && !upTo) throw new BridleError('invalid_request', 'reuse needs upTo: the node to run.');
    const owner = principal.workspace;
    const { id: flowId, draft } = await data.flows.get(slug, body);
    const flow = { ...(await services.library.freeze(owner, draft)), flowId };
    const earlier = reuse ? await endedRun(services, owner, reuse, slug) : undefined;
    const { focus, reused } = upTo ? partialRun(draft, upTo, earlier?.state) : {};
    // Values that are taken over stay with the customer whose they are.
    const customer = earlier ? (earlier.record.summary.customer ?? undefined) : body.customer;
    const input = earlier ? earlier.state.input : (body.input ?? {});
    const origin = { focus, basedOn: reuse };
    const request = {
      owner,
      trigger: 'test' as const,
      keyId: principal.key?.id,
      customer,
      conversation,
      input,
      origin,
      reused,
    };
    return onceStored(services, principal, await services.starter.start(flow, request));
  },
};
