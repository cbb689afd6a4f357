import type { scheduleRoutes } from '@bridle/flow/triggers/schedule';
import type { Handlers } from '../../platform/http/handler.ts';

export const scheduleHandlers: Handlers<typeof scheduleRoutes> = {
  async 'GET /api/flows/:slug/schedules'({ data, params }) {
    const { id } = await data.flows.get(params.slug);
    return { items: await data.schedules.list(id), next: null, misses: await data.schedules.misses(id) };
  },
};
