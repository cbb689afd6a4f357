import { randomBytes } from 'node:crypto';
import type { FlowWebhook, webhookRoutes } from '@bridle/api';
import { BridleError, type FlowFile, lastingId, startOf, type Webhook, webhooksIn } from '@bridle/flow';
import { notFound } from '@bridle/store';
import { flowOpenApiDocument } from '../../platform/http/flow-openapi.ts';
import type { Handlers, RouteRequest } from '../../platform/http/handler.ts';
import { visibleFlow } from '../../platform/runs/run-call.ts';
import { receiveWebhook } from './receive.ts';
import { signingKey } from './signatures.ts';

type FlowRequest = Pick<RouteRequest<'GET /api/flows/:slug/webhooks'>, 'services' | 'data' | 'params' | 'incoming'>;

function urlOf({ services, incoming }: FlowRequest, token: string): string {
  return `${services.site.originOf(incoming)}/hooks/${token}`;
}

function settingsIn(file: FlowFile | undefined): Map<string, Webhook> {
  return new Map(webhooksIn(file && startOf(file)?.config.triggers).map((webhook) => [lastingId(webhook), webhook]));
}

/** Also those that have left the flow, while their URL is kept: a rollback would bring it back to life. */
async function webhooksOf(request: FlowRequest): Promise<{ flowId: string; items: FlowWebhook[] }> {
  const { flows, definitions, webhooks } = request.data;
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
    const { services, principal, data, params } = request;
    const { flowId, id } = await oneWebhook(request, params.webhook);
    const token = services.webhooks.newToken();
    await data.webhooks.setToken(flowId, id, token);
    await services.caches.clear(principal.workspace);
    return { url: urlOf(request, token) };
  },

  async 'PUT /api/flows/:slug/webhooks/:webhook/secret'(request) {
    const { services, principal, data, params, body } = request;
    const webhook = await oneWebhook(request, params.webhook);
    const secret = body.secret ?? `whsec_${randomBytes(24).toString('base64')}`;
    assertFits(webhook, secret);
    await data.webhooks.setSecret(webhook.flowId, webhook.id, secret);
    await services.caches.clear(principal.workspace);
    return body.secret === undefined ? { secret } : {};
  },

  async 'DELETE /api/flows/:slug/webhooks/:webhook/secret'(request) {
    const { services, principal, data, params } = request;
    const { flowId, id } = await oneWebhook(request, params.webhook);
    await data.webhooks.removeSecret(flowId, id);
    await services.caches.clear(principal.workspace);
  },

  async 'DELETE /api/flows/:slug/webhooks/:webhook'(request) {
    const { services, principal, data, params } = request;
    const { flowId, id } = await oneWebhook(request, params.webhook);
    await data.webhooks.remove(flowId, id);
    await services.caches.clear(principal.workspace);
  },

  async 'GET /api/flows/:slug/openapi.json'({ services, principal, data, params: { slug }, incoming }) {
    const { definitions } = data;
    const { definitionId, version } = await visibleFlow(services, principal, slug);
    const file = await definitions.get<FlowFile>(definitionId);
    return flowOpenApiDocument(services.site.originOf(incoming), slug, String(version), file);
  },
};
