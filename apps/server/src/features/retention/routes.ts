import type { retentionRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';

export const retentionHandlers: Handlers<typeof retentionRoutes> = {
  async 'GET /api/retention'({ services: { retention }, principal }) {
    return { ...(await retention.policy()), status: principal.user.admin ? await retention.status() : null };
  },

  async 'PUT /api/retention'({ services: { retention, duties }, body }) {
    await retention.set(body);
    const status = await retention.status();
    // Here and not by the timer, which in a cluster may ring in another process.
    void duties.look();
    return { ...body, status };
  },
};
