import type { retentionRoutes } from '@bridle/flow/api';
import type { Handlers } from '../http/handler.ts';

export const retentionHandlers: Handlers<typeof retentionRoutes> = {
  async 'GET /api/retention'({ services: { retention }, caller }) {
    return { ...(await retention.policy()), status: caller.account.admin ? await retention.status() : null };
  },

  async 'PUT /api/retention'({ services: { retention, duties }, body }) {
    await retention.set(body);
    const status = await retention.status();
    // Here and not by the timer, which in a cluster may ring in another process.
    void duties.look();
    return { ...body, status };
  },
};
