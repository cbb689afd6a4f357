import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../../../api.ts';
import { useRunsLocation } from '../use-runs-location.ts';
import { REFRESH_MILLISECONDS, sharedQuery } from './use-run-history.ts';

/** The server counts no further. */
export const MOST_COUNTED = 10_000;
const short = new Intl.NumberFormat('en', { notation: 'compact', roundingMode: 'floor' });

/** A count in four characters at most. */
export function shortCount(count: number | undefined): string | undefined {
  return count === undefined ? undefined : `${short.format(count)}${count < MOST_COUNTED ? '' : '+'}`;
}

/** How many runs have a status ('' for any). There is no count under a filter that the server's ignores. */
export function useRunCounts(): (status: string) => number | undefined {
  const { slug, search } = useRunsLocation();
  const { since, from, to, replays, q, customer } = search;
  const flow = slug ?? search.flow;
  const applies = !q && !customer;
  const { data } = useQuery({
    queryKey: ['GET /api/run-counts', { flow, since, from, to, replays }],
    queryFn: ({ signal }) => api.call('GET /api/run-counts', { query: sharedQuery({ ...search, flow }), signal }),
    enabled: applies,
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MILLISECONDS,
  });
  return (status) => (applies && data ? new Map(Object.entries(data)).get(status || 'all') : undefined);
}
