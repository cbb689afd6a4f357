import { BridleError } from '@bridle/flow';
import type { websiteRoutes } from '@bridle/flow/api';
import { iso, limitedKeyOf } from '@bridle/store';
import { visibleFlow } from '../calls/run-call.ts';
import type { Handlers } from '../http/handler.ts';
import { answerPreflight, threadOf } from '../website/admit.ts';
import { readAnswer, sendMessage } from '../website/messages.ts';

export const websiteHandlers: Handlers<typeof websiteRoutes> = {
  async 'POST /api/flows/:slug/site-tokens'({ services, caller, params, body, incoming }) {
    const { account, keyId, keyExpiresAt = Infinity } = caller;
    if (!keyId) throw new BridleError('forbidden', 'A token lives and dies with a key. Mint it with an API key.');
    const { flowId = '' } = await visibleFlow(services, caller, params.slug);
    if (!(await services.library.website(flowId))) {
      const detail =
        'The published version has no website trigger that is on. Add one in the Endpoint tab, and publish.';
      throw new BridleError('invalid_request', detail);
    }
    const grant = {
      flowId,
      customer: body.customer ?? undefined,
      conversation: body.conversation,
      conversationKey: limitedKeyOf(caller),
    };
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
