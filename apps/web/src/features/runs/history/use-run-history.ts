import type { RunSummary, Sent } from '@bridle/api';
import { runStatuses } from '@bridle/flow';
import { keepPreviousData, type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api } from '../../../api.ts';
import { refreshingEvery } from '../../../query-client.ts';
import type { RunSearch } from '../../../shell/search.ts';
import { timesOf } from './time-filter.ts';

export type RunHistory = UseInfiniteQueryResult<RunSummary[]>;

export const REFRESH_MILLISECONDS = 2000;

/** The part of a query that the list and its counts share. A period is counted back from now. */
export function sharedQuery(search: RunSearch): Sent<'GET /api/run-counts', 'query'> {
  return { flow: search.flow, ...timesOf(search), replays: search.replays ? 'true' : 'false' };
}

/** The runs that match the filters, the newest first, a page at a time. It refreshes by itself. */
export function useRunHistory(search: RunSearch): RunHistory {
  const { flow, q, since, from, to, replays, customer, status: wanted } = search;
  const status = runStatuses.find((known) => known === wanted);
  return useInfiniteQuery({
    queryKey: ['GET /api/runs', { flow, q, since, from, to, replays, customer, status }],
    queryFn: ({ pageParam: cursor, signal }) =>
      api.call('GET /api/runs', {
        query: {
          ...sharedQuery(search),
          q: q?.trim() || undefined,
          customer: customer?.trim() || undefined,
          status,
          cursor,
        },
        signal,
      }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    ...refreshingEvery(REFRESH_MILLISECONDS),
    gcTime: 0,
  });
}

/** Reads one page after another while more is wanted, and says whether it is doing so. */
export function useReadingOn(history: RunHistory, isMoreWanted: boolean): boolean {
  const { hasNextPage, isFetching, isError, fetchNextPage, dataUpdatedAt } = history;
  const isReading = isMoreWanted && hasNextPage && !isError;
  useEffect(() => {
    if (isReading && !isFetching) void fetchNextPage();
  }, [isReading, isFetching, fetchNextPage, dataUpdatedAt]);
  return isReading;
}
