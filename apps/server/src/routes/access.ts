import { BridleError } from '@bridle/flow';
import type { accessRoutes } from '@bridle/flow/api';
import { iso } from '@bridle/store';
import type { Caller, Handlers } from '../http/handler.ts';

/** A key that expires cannot make one that outlasts it. */
function expiryOf({ keyExpiresAt }: Caller, asked: string | null | undefined): number | null {
  if (asked === undefined) return keyExpiresAt ?? null;
  const expiresAt = asked === null ? null : Date.parse(asked);
  if (expiresAt !== null && expiresAt <= Date.now())
    throw new BridleError('invalid_request', `expiresAt: ${iso(expiresAt)} has passed. Give a later time.`);
  if (keyExpiresAt === undefined || (expiresAt ?? Infinity) <= keyExpiresAt) return expiresAt;
  const detail = `expiresAt: Your key expires at ${iso(keyExpiresAt)}, and cannot make one that lasts longer.`;
  throw new BridleError('invalid_request', detail);
}

export const accessHandlers: Handlers<typeof accessRoutes> = {
  async 'GET /api/keys'({ services, caller, query }) {
    await services.keys.saveUses();
    return { items: await services.store.of(caller.account.id).keys.list(query.flow), next: null };
  },

  async 'POST /api/keys'({ services, caller, body }) {
    const { keys, flows, offers } = services.store.of(caller.account.id);
    const slugs = new Set([body.flow ?? [], body.flows ?? []].flat());
    const chosen = await Array.fromAsync(slugs, (slug) => flows.get(slug));
    const tools = [...new Set(body.tools)];
    const offered = new Set(await offers.tools());
    const stray = tools.find((name) => !offered.has(name));
    if (stray !== undefined)
      throw new BridleError('invalid_request', `tools: No API tool "${stray}" is offered over MCP. Offer it first.`);
    const reach = chosen.length + tools.length > 0 ? { flows: chosen, tools } : undefined;
    return keys.create(body.name, reach, expiryOf(caller, body.expiresAt));
  },

  async 'POST /api/keys/:id/rotate'({ services, caller, params: { id }, body }) {
    const { keys } = services.store.of(caller.account.id);
    const old = await keys.get(id);
    const expiresAt = expiryOf(caller, body.expiresAt === undefined ? old.expiresAt : body.expiresAt);
    const oldUntil = Math.min(
      Date.now() + body.overlapSeconds * 1000,
      old.expiresAt === null ? Infinity : Date.parse(old.expiresAt),
      expiresAt ?? Infinity,
    );
    const rotated = await keys.rotate(id, expiresAt, oldUntil);
    await services.caches.clear(caller.account.id);
    return rotated;
  },

  async 'DELETE /api/keys/:id'({ services, caller, params }) {
    await services.store.of(caller.account.id).keys.revoke(params.id);
    await services.caches.clear(caller.account.id);
  },

  async 'GET /api/flows/:slug/approvers'({ services, caller, params }) {
    const { flows, approvers } = services.store.of(caller.account.id);
    return { approvers: await approvers.list(await flows.get(params.slug)) };
  },

  async 'PUT /api/flows/:slug/approvers'({ services, caller, params, body }) {
    const { flows, approvers } = services.store.of(caller.account.id);
    const flow = await flows.get(params.slug);
    await approvers.replace(flow, body.approvers);
    return { approvers: await approvers.list(flow) };
  },
};
