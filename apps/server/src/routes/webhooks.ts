import { randomBytes } from 'node:crypto';
import { BridleError, type FlowFile, lastingId, startOf, type Webhook, webhooksIn } from '@bridle/flow';
import type { FlowWebhook, webhookRoutes } from '@bridle/flow/api';
import { notFound } from '@bridle/store';
import { visibleFlow } from '../calls/run-call.ts';
import { flowOpenApiDocument } from '../http/flow-openapi.ts';
import type { Handlers, RouteRequest } from '../http/handler.ts';
import { receiveWebhook } from '../webhooks/receive.ts';
import { signingKey } from '../webhooks/signatures.ts';

type FlowRequest = Pick<RouteRequest<'GET /api/flows/:slug/webhooks'>, 'services' | 'caller' | 'params' | 'incoming'>;

function urlOf({ services, incoming }: FlowRequest, token: string): string {
  return `${services.site.originOf(incoming)}/hooks/${token}`;
}

function settingsIn(file: FlowFile | undefined): Map<string, Webhook> {
  return new Map(webhooksIn(file && startOf(file)?.config.triggers).map((webhook) => [lastingId(webhook), webhook]));
}

/** Also those that have left the flow, while their URL is kept: a rollback would bring it back to life. */
async function webhooksOf(request: FlowRequest): Promise<{ flowId: string; items: FlowWebhook[] }> {
  const { flows, definitions, webhooks } = request.services.store.of(request.caller.account.id);
  const flow = await flows.get(request.params.slug);
  const live = settingsIn(flow.live && (await definitions.get<FlowFile>(flow.live.definitionId)));
  const draft = settingsIn(flow.draft);
  const stored = new Map((await webhooks.list(flow.id)).map((kept) => [kept.triggerId, kept]));
  const items = [...new Set([...live.keys(), ...draft.keys(), ...stored.keys()])].map((id) => {
    const { token, secret } = stored.get(id) ?? {};
    const url = token ? urlOf(request, token) : null;
    return { id, live: live.get(id) ?? null, draft: draft.get(id) ?? null, url, hasSecret: secret !== undefined };
  });
  return { flowId: flow.id, items };
}

async function oneWebhook(request: FlowRequest, id: string): Promise<FlowWebhook & { flowId: string }> {
  const { flowId, items } = await webhooksOf(request);
  const found =
    items.find((item) => item.id === id) ?? items.find(({ live, draft }) => live?.id === id || draft?.id === id);
  return { ...(found ?? notFound('webhook', id)), flowId };
}

/** Refuses a secret that no sender of the webhook's next scheme could have. */
function assertFits({ live, draft }: FlowWebhook, secret: string): void {
  if ((live ?? draft)?.signature === 'none') {
    const detail = 'This webhook checks no signature, so a secret would guard nothing. Choose a scheme, and publish.';
    throw new BridleError('invalid_request', detail);
  }
  const scheme = (draft ?? live)?.signature;
  if (scheme === 'standard' && !signingKey(scheme, secret))
    throw new BridleError('invalid_request', 'A Standard Webhooks secret is whsec_ and then base64. Copy all of it.');
  if (scheme === 'stripe' && /^[spr]k_/.test(secret))
    throw new BridleError('invalid_request', 'That is an API key. Stripe’s signing secret begins with whsec_.');
}

export const webhookHandlers: Handlers<typeof webhookRoutes> = {
  'POST /hooks/:token': receiveWebhook,

  async 'GET /api/flows/:slug/webhooks'(request) {
    return { items: (await webhooksOf(request)).items, next: null };
  },

  async 'POST /api/flows/:slug/webhooks/:webhook/url'(request) {
    const { services, caller, params } = request;
    const { flowId, id } = await oneWebhook(request, params.webhook);
    const token = services.webhooks.newToken();
    await services.store.of(caller.account.id).webhooks.setToken(flowId, id, token);
    await services.caches.clear(caller.account.id);
    return { url: urlOf(request, token) };
  },

  async 'PUT /api/flows/:slug/webhooks/:webhook/secret'(request) {
    const { services, caller, params, body } = request;
    const webhook = await oneWebhook(request, params.webhook);
    const secret = body.secret ?? `whsec_${randomBytes(24).toString('base64')}`;
    assertFits(webhook, secret);
    await services.store.of(caller.account.id).webhooks.setSecret(webhook.flowId, webhook.id, secret);
    await services.caches.clear(caller.account.id);
    return body.secret === undefined ? { secret } : {};
  },

  async 'DELETE /api/flows/:slug/webhooks/:webhook/secret'(request) {
    const { services, caller, params } = request;
    const { flowId, id } = await oneWebhook(request, params.webhook);
    await services.store.of(caller.account.id).webhooks.removeSecret(flowId, id);
    await services.caches.clear(caller.account.id);
  },

  async 'DELETE /api/flows/:slug/webhooks/:webhook'(request) {
    const { services, caller, params } = request;
    const { flowId, id } = await oneWebhook(request, params.webhook);
    await services.store.of(caller.account.id).webhooks.remove(flowId, id);
    await services.caches.clear(caller.account.id);
  },

  async 'GET /api/flows/:slug/openapi.json'({ services, caller, params: { slug }, incoming }) {
    const { definitions } = services.store.of(caller.account.id);
    const { definitionId, version } = await visibleFlow(services, caller, slug);
    const file = await definitions.get<FlowFile>(definitionId);
    return flowOpenApiDocument(services.site.originOf(incoming), slug, String(version), file);
  },
};
