import type { FlowListItem, Parsed, Sent } from '@bridle/api';
import {
  keepPreviousData,
  queryOptions,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  useInfiniteQuery,
} from '@tanstack/react-query';
import { api } from '../../api.ts';
import type { refreshing } from '../../query-client.ts';

export const FLOWS_AT_A_TIME = 50;

export type FlowPages = UseInfiniteQueryResult<Pick<Parsed<'GET /api/flows', 'response'>, 'items' | 'total'>>;

/** The flows that match, a page at a time. Those of the last filter stay until the next have come. */
export function useFlowPages(filter: Sent<'GET /api/flows', 'query'>, pace?: typeof refreshing): FlowPages {
  return useInfiniteQuery({
    queryKey: ['GET /api/flows', 'pages', filter],
    queryFn: ({ pageParam: cursor, signal }) =>
      api.call('GET /api/flows', { query: { ...filter, limit: FLOWS_AT_A_TIME, cursor }, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ items: pages.flatMap(({ items }) => items), total: pages[0]?.total ?? 0 }),
    placeholderData: keepPreviousData,
    ...pace,
  });
}

/** One flow's row of the list, which costs less than its draft. Null if there is no such flow. */
export function listedFlowQuery(slug: string): UseQueryOptions<FlowListItem | null> {
  return queryOptions<FlowListItem | null>({
    queryKey: ['GET /api/flows', 'one', slug],
    queryFn: async () => (slug && (await api.call('GET /api/flows', { query: { slug } })).items[0]) || null,
  });
}
