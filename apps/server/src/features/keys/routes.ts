import type { accessRoutes, Principal } from '@bridle/api';
import { formatMoment, mcpNameOfTool } from '@bridle/flow';
import { iso } from '@bridle/store';
import { audited, auditedClearingCaches } from '../../platform/audit.ts';
import type { Handlers } from '../../platform/http/handler.ts';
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

export const accessHandlers: Handlers<typeof accessRoutes> = {
  async 'GET /api/keys'({ services, data, query }) {
    await services.keys.saveUses();
    return { items: await data.keys.list(query.flow), next: null };
  },

  async 'POST /api/keys'({ services, principal, data: { flows, offers }, body }) {
    const slugs = new Set([body.flow ?? [], body.flows ?? []].flat());
    const chosen = await Array.fromAsync(slugs, (slug) => flows.get(slug));
    const tools = [...new Set(body.tools)];
    const offered = new Set(await offers.tools());
    const stray = tools.find((name) => !offered.has(name));
    if (stray !== undefined) invalid(`tools: No API tool "${stray}" is offered over MCP. Offer it first.`);
    const reach = chosen.length + tools.length > 0 ? { flows: chosen, tools } : undefined;
    return audited({ services, principal }, async ({ data, audit }) => {
      const key = await data.keys.create(body.name, reach, expiryOf(principal, body.expiresAt));
      const runs = key.flows && `Runs ${[...key.flows, ...(key.tools ?? []).map(mcpNameOfTool)].join(', ')}`;
      audit('key.created', key.name, runs ?? 'Full key', key.expiresAt && `expires ${formatMoment(key.expiresAt)}`);
      return key;
    });
  },

  async 'POST /api/keys/:id/rotate'({ services, principal, data, params: { id }, body }) {
    const old = await data.keys.get(id);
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
      audit('key.revoked', (await data.keys.get(params.id)).name);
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
