import { personOf, type retentionRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';
import { retentionOf } from './retention.ts';

export const retentionHandlers: Handlers<typeof retentionRoutes> = {
  async 'GET /api/retention'({ services, principal }) {
    const retention = retentionOf(services);
    return { ...(await retention.policy()), status: personOf(principal).admin ? await retention.status() : null };
  },

  async 'PUT /api/retention'(request) {
    const { services, body } = request;
    const retention = retentionOf(services);
    await retention.set(request, body);
    const status = await retention.status();
    // Here and not by the timer, which in a cluster may ring in another process.
    void services.jobs.runDue();
    return { ...body, status };
  },
};
