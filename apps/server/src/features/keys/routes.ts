import { type ApiKey, type accessRoutes, assertPermission, hasPermission, type Principal, personOf } from '@bridle/api';
import { BridleError, formatMoment, mcpNameOfTool } from '@bridle/flow';
import { iso } from '@bridle/store';
import { audited, auditedClearingCaches } from '../../platform/audit.ts';
import type { Handlers, Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';

/** A key that expires cannot make one that outlasts it. */
function expiryOf({ key }: Principal, asked: string | null | undefined): number | null {
  const keyExpiresAt = key?.expiresAt;
  if (asked === undefined) return keyExpiresAt ?? null;
  const expiresAt = asked === null ? null : Date.parse(asked);
  if (expiresAt !== null && expiresAt <= Date.now())
    invalid(`expiresAt: ${iso(expiresAt)} has passed. Give a later time.`);
  if (keyExpiresAt === undefined || (expiresAt ?? Infinity) <= keyExpiresAt) return expiresAt;
  invalid(`expiresAt: Your key expires at ${iso(keyExpiresAt)}, and cannot make one that lasts longer.`);
}

function maySee(principal: Principal, { user }: ApiKey): boolean {
  return user === personOf(principal).email || hasPermission(principal, user === null ? 'read' : 'manage');
}

/** A key that the caller may revoke: a full key of their own, a limited one if they may publish, or any for an owner. */
async function keyToChange({ principal, data }: Pick<Scope, 'principal' | 'data'>, id: string): Promise<ApiKey> {
  const key = await data.keys.get(id);
  if (key.user !== personOf(principal).email) assertPermission(principal, key.user === null ? 'publish' : 'manage');
  return key;
}

export const accessHandlers: Handlers<typeof accessRoutes> = {
  async 'GET /api/keys'({ services, principal, data, query }) {
    await services.keys.saveUses();
    return { items: (await data.keys.list(query.flow)).filter((key) => maySee(principal, key)), next: null };
  },

  async 'POST /api/keys'({ services, principal, data: { flows, offers }, body }) {
    const slugs = new Set([body.flow ?? [], body.flows ?? []].flat());
    if (slugs.size > 0 || body.tools) assertPermission(principal, 'publish');
    const chosen = await Array.fromAsync(slugs, (slug) => flows.get(slug));
    const tools = [...new Set(body.tools)];
    const offered = new Set(await offers.tools());
    const stray = tools.find((name) => !offered.has(name));
    if (stray !== undefined) invalid(`tools: No API tool "${stray}" is offered over MCP. Offer it first.`);
    const grant = chosen.length + tools.length > 0 ? { flows: chosen, tools } : personOf(principal);
    return audited({ services, principal }, async ({ data, audit }) => {
      const key = await data.keys.create(body.name, grant, expiryOf(principal, body.expiresAt));
      const runs = key.flows && `Runs ${[...key.flows, ...(key.tools ?? []).map(mcpNameOfTool)].join(', ')}`;
      audit('key.created', key.name, runs ?? 'Full key', key.expiresAt && `expires ${formatMoment(key.expiresAt)}`);
      return key;
    });
  },

  async 'POST /api/keys/:id/rotate'({ services, principal, data, params: { id }, body }) {
    const old = await keyToChange({ principal, data }, id);
    if (old.user !== null && old.user !== personOf(principal).email)
      throw new BridleError(
        'forbidden',
        `This key acts as ${old.user}, so only they may rotate it. You can revoke it.`,
      );
    const expiresAt = expiryOf(principal, body.expiresAt === undefined ? old.expiresAt : body.expiresAt);
    const oldUntil = Math.min(
      Date.now() + body.overlapSeconds * 1000,
      old.expiresAt === null ? Infinity : Date.parse(old.expiresAt),
      expiresAt ?? Infinity,
    );
    return auditedClearingCaches({ services, principal }, async ({ data, audit }) => {
      const key = await data.keys.rotate(id, expiresAt, oldUntil);
      const overlap = key.oldSecretExpiresAt
        ? `works until ${formatMoment(key.oldSecretExpiresAt)}`
        : 'stopped at once';
      audit(
        'key.rotated',
        key.name,
        `The old secret ${overlap}`,
        key.expiresAt && `expires ${formatMoment(key.expiresAt)}`,
      );
      return key;
    });
  },

  'DELETE /api/keys/:id': ({ params, ...scope }) =>
    auditedClearingCaches(scope, async ({ data, audit }) => {
      audit('key.revoked', (await keyToChange({ ...scope, data }, params.id)).name);
      await data.keys.revoke(params.id);
    }),

  async 'GET /api/flows/:slug/approvers'({ data, params }) {
    return { approvers: await data.approvers.list(await data.flows.get(params.slug)) };
  },

  'PUT /api/flows/:slug/approvers': (request) =>
    audited(request, async ({ data, audit }) => {
      const flow = await data.flows.get(request.params.slug);
      await data.approvers.replace(flow, request.body.approvers);
      const approvers = await data.approvers.list(flow);
      audit('flow.approvers_set', flow.slug, approvers.join(', ') || 'None');
      return { approvers };
    }),
};
