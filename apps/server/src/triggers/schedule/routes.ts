import type { scheduleRoutes } from '@bridle/flow/triggers/schedule';
import type { Handlers } from '../../platform/http/handler.ts';

export const scheduleHandlers: Handlers<typeof scheduleRoutes> = {
  async 'GET /api/flows/:slug/schedules'({ data, params }) {
    const { flows, schedules } = data;
    const { id } = await flows.get(params.slug);
    return { items: await schedules.list(id), next: null, misses: await schedules.misses(id) };
  },
};
