import { BridleError } from '@bridle/flow';
import type { websiteRoutes } from '@bridle/flow/api';
import { iso } from '@bridle/store';
import type { Handlers } from '../http/handler.ts';
import { answerPreflight, threadOf } from '../website/admit.ts';
import { readAnswer, sendMessage } from '../website/messages.ts';
import { toOrigin } from './settings.ts';

function toPageOrigin(text: string, index: number): string {
  const origin = toOrigin(text, index);
  if (!origin.includes('*')) return origin;
  throw new BridleError('invalid_request', `origins[${index}]: Name each origin in full, with no wildcard.`);
}

export const websiteHandlers: Handlers<typeof websiteRoutes> = {
  async 'GET /api/flows/:slug/origins'({ services, caller, params }) {
    const { flows, website } = services.store.of(caller.account.id);
    return { origins: await website.origins(await flows.get(params.slug)) };
  },

  async 'PUT /api/flows/:slug/origins'({ services, caller, params, body }) {
    const { flows, website } = services.store.of(caller.account.id);
    const flow = await flows.get(params.slug);
    await website.replaceOrigins(flow, body.origins.map(toPageOrigin));
    return { origins: await website.origins(flow) };
  },

  async 'POST /api/flows/:slug/site-tokens'({ services, caller, params, body, incoming }) {
    const { account, keyId, flowIds, keyExpiresAt = Infinity } = caller;
    if (!keyId) throw new BridleError('forbidden', 'A token lives and dies with a key. Mint it with an API key.');
    const { flowId = '' } = await services.library.live(account.id, params.slug);
    if (flowIds && !flowIds.has(flowId)) throw new BridleError('forbidden', 'This key is for another flow.');
    const grant = { flowId, customer: body.customer ?? undefined, conversation: body.conversation };
    const expiresAt = Math.min(Date.now() + body.seconds * 1000, keyExpiresAt);
    return {
      token: await services.store.of(account.id).website.mint(grant, keyId, expiresAt),
      url: `${services.site.originOf(incoming)}/site/${flowId}/messages`,
      thread: threadOf(grant),
      expiresAt: iso(expiresAt),
    };
  },

  'POST /site/:flow/messages': sendMessage,
  'GET /site/:flow/messages/:id': readAnswer,
  'OPTIONS /site/:flow/messages': answerPreflight,
  'OPTIONS /site/:flow/messages/:id': answerPreflight,
};
