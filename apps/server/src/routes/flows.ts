import { assertNoErrors, BridleError } from '@bridle/flow';
import type { flowRoutes } from '@bridle/flow/api';
import type { Handlers } from '../http/handler.ts';
import { endpointUrl, flowDetail, flowListItem } from './flow-view.ts';
import { readRun } from './run-view.ts';

function slugFrom(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join('-').slice(0, 56).replace(/-$/, '') ?? 'flow';
}

export const flowHandlers: Handlers<typeof flowRoutes> = {
  async 'GET /api/flows'({ services, caller, incoming }) {
    const data = services.store.of(caller.account.id);
    const items = await Promise.all((await data.flows.list()).map((flow) => flowListItem(incoming, data, flow)));
    return { items, next: null };
  },

  async 'POST /api/flows'(request) {
    const { flows } = request.services.store.of(request.caller.account.id);
    const draft = await request.services.library.withToolsPinned(request.caller.account.id, request.body);
    const base = slugFrom(request.body.name);
    let slug = base;
    for (let number = 2; !(await flows.create(slug, draft)); number++) slug = `${base}-${number}`;
    return flowDetail(request, await flows.get(slug));
  },

  async 'GET /api/flows/:slug'(request) {
    return flowDetail(
      request,
      await request.services.store.of(request.caller.account.id).flows.get(request.params.slug),
    );
  },

  async 'PUT /api/flows/:slug'(request) {
    const { services, caller, params, body } = request;
    if (!/^[A-Za-z\d][\w-]{0,63}$/.test(params.slug)) {
      throw new BridleError(
        'invalid_request',
        'A slug has up to 64 letters, digits, - and _, and starts with no sign.',
      );
    }
    assertNoErrors(await services.library.problems(caller.account.id, body));
    const { flows } = services.store.of(caller.account.id);
    const draft = await services.library.withToolsPinned(caller.account.id, body);
    if (!(await flows.create(params.slug, draft))) await flows.save(params.slug, draft);
    return flowDetail(request, await flows.get(params.slug));
  },

  async 'PUT /api/flows/:slug/draft'(request) {
    const { services, caller, params, body } = request;
    const { flows } = services.store.of(caller.account.id);
    await flows.save(params.slug, await services.library.withToolsPinned(caller.account.id, body.flow), body.revision);
    return flowDetail(request, await flows.get(params.slug));
  },

  async 'DELETE /api/flows/:slug'({ services, caller: { account }, params: { slug } }) {
    await services.store.of(account.id).flows.remove(slug);
    services.library.forget(account.id, slug);
    services.keys.forget();
  },

  async 'POST /api/flows/:slug/publish'({ services, caller: { account }, params: { slug }, body, incoming }) {
    const { flows, versions } = services.store.of(account.id);
    const flow = await flows.get(slug);
    assertNoErrors(await services.library.problems(account.id, flow.draft));
    // A draft may have been saved before its API tool had a version.
    const draft = await services.library.withToolsPinned(account.id, flow.draft);
    if (draft !== flow.draft) await flows.save(slug, draft, flow.revision);
    const version = await versions.publish({ ...flow, draft }, body.note);
    services.library.forget(account.id, slug);
    return { version, url: endpointUrl(incoming, slug) };
  },

  async 'POST /api/flows/:slug/rollback'({ services, caller: { account }, params: { slug }, body, incoming }) {
    const { flows, versions, definitions } = services.store.of(account.id);
    const flow = await flows.get(slug);
    // A tool that the version uses may have changed or gone since.
    const { definitionId } = await versions.get(flow, body.version);
    assertNoErrors(await services.library.problems(account.id, await definitions.get(definitionId)));
    await versions.makeLive(flow, body.version);
    services.library.forget(account.id, slug);
    return { version: body.version, url: endpointUrl(incoming, slug) };
  },

  async 'GET /api/flows/:slug/versions'({ services, caller, params }) {
    const { flows, versions } = services.store.of(caller.account.id);
    const stored = await versions.list(await flows.get(params.slug));
    return { items: stored.map(({ definitionId: _, ...version }) => version), next: null };
  },

  async 'GET /api/flows/:slug/versions/:version'({ services, caller, params }) {
    const { flows, versions, definitions } = services.store.of(caller.account.id);
    const { definitionId, ...version } = await versions.get(await flows.get(params.slug), params.version);
    return { ...version, flow: await definitions.get(definitionId) };
  },

  async 'POST /api/flows/:slug/test'({ services, caller, params, body: { input = {}, customer, conversation } }) {
    const owner = caller.account.id;
    const { id: flowId, draft } = await services.store.of(owner).flows.get(params.slug);
    const flow = { ...(await services.library.freeze(owner, draft)), flowId };
    const { id, live } = await services.starter.start(flow, {
      owner,
      trigger: 'test',
      keyId: caller.keyId,
      customer,
      conversation,
      input,
    });
    await live?.run.log.commit();
    return readRun(services, caller, id);
  },
};
