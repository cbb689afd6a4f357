import type { scheduleRoutes } from '@bridle/flow/api';
import type { Handlers } from '../http/handler.ts';

export const scheduleHandlers: Handlers<typeof scheduleRoutes> = {
  async 'GET /api/flows/:slug/schedules'({ services, caller, params }) {
    const { flows, schedules } = services.store.of(caller.account.id);
    const { id } = await flows.get(params.slug);
    return { items: await schedules.list(id), next: null, misses: await schedules.misses(id) };
  },

  async 'GET /api/flows/:slug/alerts'({ services, caller, params }) {
    const { flows, schedules } = services.store.of(caller.account.id);
    return { items: await schedules.alertRecipients((await flows.get(params.slug)).id), next: null };
  },
};
