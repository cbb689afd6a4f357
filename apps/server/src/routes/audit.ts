import type { auditRoutes } from '@bridle/flow/api';
import type { Handlers } from '../http/handler.ts';

export const auditHandlers: Handlers<typeof auditRoutes> = {
  'GET /api/audit'({ services, caller, query: { q, ...query } }) {
    const [from, to] = [query.from, query.to].map((time) => (time ? Date.parse(time) : undefined));
    return services.store.audit.list(caller.account, { ...query, from, to, text: q?.trim() });
  },
};
