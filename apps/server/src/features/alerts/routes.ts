import type { alertRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';

export const alertHandlers: Handlers<typeof alertRoutes> = {
  async 'GET /api/flows/:slug/alerts'({ data, params }) {
    return { items: await data.schedules.alertRecipients((await data.flows.get(params.slug)).id), next: null };
  },
};
