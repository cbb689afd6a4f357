import { limitedKeyOf } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import type { websiteRoutes } from '@bridle/flow/triggers/website';
import { iso } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { visibleFlow } from '../../platform/runs/run-call.ts';
import { answerPreflight, threadOf } from './admit.ts';
import { liveWebsite } from './live-website.ts';
import { readAnswer, sendMessage } from './messages.ts';

export const websiteHandlers: Handlers<typeof websiteRoutes> = {
  async 'POST /api/flows/:slug/site-tokens'({ services, principal, data, params, body, incoming }) {
    const { key } = principal;
    if (!key) throw new BridleError('forbidden', 'A token lives and dies with a key. Mint it with an API key.');
    const { flowId = '' } = await visibleFlow(services, principal, params.slug);
    if (!(await liveWebsite(services, flowId))) {
      const detail =
        'The published version has no website trigger that is on. Add one in the Endpoint tab, and publish.';
      throw new BridleError('invalid_request', detail);
    }
    const grant = {
      flowId,
      customer: body.customer ?? undefined,
      conversation: body.conversation,
      conversationKey: limitedKeyOf(principal),
    };
    const expiresAt = Math.min(Date.now() + body.seconds * 1000, key.expiresAt ?? Infinity);
    return {
      token: await data.website.mint(grant, key.id, expiresAt),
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
