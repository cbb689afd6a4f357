import type { RouteName } from '@bridle/api';
import { QueryClient } from '@tanstack/react-query';

/** The app's cache of server data. Requests go out even with no internet, since the server may be on this machine. */
export const queryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

export const REFRESH_MILLISECONDS = 5000;

type Paged = { pages?: unknown[] } | undefined;

/** Asks again while a query is in view and the tab is not hidden. A list of several pages asks that much less often. */
export function refreshingEvery(milliseconds: number): {
  refetchInterval(query: { state: { data: unknown } }): number;
} {
  return { refetchInterval: ({ state }) => milliseconds * ((state.data as Paged)?.pages?.length ?? 1) };
}

export const refreshing = refreshingEvery(REFRESH_MILLISECONDS);

/** What runs, applications and other people change. Runs, approvals and schedules set a pace of their own. */
const changingRoutes: RouteName[] = [
  'GET /api/accounts',
  'GET /api/audit',
  'GET /api/budgets',
  'GET /api/credits',
  'GET /api/credits/ledger',
  'GET /api/customers',
  'GET /api/flows/:slug/alerts',
  'GET /api/flows/:slug/versions',
  'GET /api/invites',
  'GET /api/keys',
  'GET /api/mcp-servers',
  'GET /api/mcp-servers/:name',
  'GET /api/notes',
  'GET /api/usage',
];
for (const route of changingRoutes) queryClient.setQueryDefaults([route], refreshing);
