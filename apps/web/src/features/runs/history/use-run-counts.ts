import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../../../api.ts';
import { formatCount } from '../../../format.ts';
import { useRunsLocation } from '../use-runs-location.ts';
import { REFRESH_MILLISECONDS, startOf } from './use-run-history.ts';

/** The server counts no further. */
const MOST_COUNTED = 10_000;

/** How many runs have a status ('' for any), as text. There is no count under a filter that the server's ignores. */
export function useRunCounts(): (status: string) => string | undefined {
  const { slug, search } = useRunsLocation();
  const { since, q, customer } = search;
  const flow = slug ?? search.flow;
  const applies = !q && !customer;
  const { data } = useQuery({
    queryKey: ['GET /api/run-counts', { flow, since }],
    queryFn: ({ signal }) => api.call('GET /api/run-counts', { query: { flow, since: startOf(since) }, signal }),
    enabled: applies,
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MILLISECONDS,
  });
  return (status) => {
    const count = applies && data ? new Map(Object.entries(data)).get(status || 'all') : undefined;
    if (count === undefined) return undefined;
    return count >= MOST_COUNTED ? `${MOST_COUNTED / 1000}k+` : formatCount(count);
  };
}
