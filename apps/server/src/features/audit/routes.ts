import type { auditRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';

export const auditHandlers: Handlers<typeof auditRoutes> = {
  'GET /api/audit'({ services, principal, query: { q, ...query } }) {
    const [from, to] = [query.from, query.to].map((time) => (time ? Date.parse(time) : undefined));
    return services.store.audit.list(principal, { ...query, from, to, text: q?.trim() });
  },
};
