import { runStatuses } from '@bridle/flow';
import type { RunSummary } from '@bridle/flow/api';
import { keepPreviousData, type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api } from '../../../api.ts';
import type { RunSearch } from '../../../shell/search.ts';

export type RunHistory = UseInfiniteQueryResult<RunSummary[]>;

/** The choices of the time filter. */
export const periods = [
  { value: '', label: 'Any time', hours: undefined },
  { value: '1h', label: '1 h', hours: 1 },
  { value: '24h', label: '24 h', hours: 24 },
  { value: '7d', label: '7 days', hours: 7 * 24 },
  { value: '30d', label: '30 days', hours: 30 * 24 },
];

/** A refresh reads every page again, so it comes less often as more are loaded. */
export const REFRESH_MILLISECONDS = 2000;

/** When a period of the time filter began. */
export function startOf(period: string | undefined): string | undefined {
  const hours = periods.find(({ value }) => value === period)?.hours;
  return hours === undefined ? undefined : new Date(Date.now() - hours * 3_600_000).toISOString();
}

/** The runs that match the filters, the newest first, a page at a time. It refreshes by itself. */
export function useRunHistory({ flow, q, since, customer, status: wanted }: RunSearch): RunHistory {
  const status = runStatuses.find((known) => known === wanted);
  return useInfiniteQuery({
    queryKey: ['GET /api/runs', { flow, q, since, customer, status }],
    queryFn: ({ pageParam: cursor, signal }) =>
      api.call('GET /api/runs', {
        query: {
          flow,
          q: q?.trim() || undefined,
          customer: customer?.trim() || undefined,
          status,
          since: startOf(since),
          cursor,
        },
        signal,
      }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => REFRESH_MILLISECONDS * (state.data?.pages.length ?? 1),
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
