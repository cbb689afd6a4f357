import type { promotionRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';
import { previewOf } from './preview.ts';
import { expectedPlan, promote } from './promote.ts';
import { sidesOf } from './source.ts';

export const promotionHandlers: Handlers<typeof promotionRoutes> = {
  async 'POST /api/promotion-previews'(request) {
    const { incoming, body } = request;
    return previewOf(await expectedPlan(await sidesOf(request, incoming, body.from), body), body);
  },

  async 'POST /api/promotions'(request) {
    const { incoming, body } = request;
    return promote(await sidesOf(request, incoming, body.from), body);
  },
};
