import type { Run } from '@bridle/api';
import { hasEnded } from '@bridle/flow';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../../api.ts';

/** A run that no stream follows, read again until it has ended. Idle without an id. */
export function usePolledRun(id: string | undefined): UseQueryResult<Run> {
  return useQuery({
    queryKey: ['GET /api/runs/:id', id, 'polled'],
    queryFn: ({ signal }) => api.call('GET /api/runs/:id', { id: id ?? '', signal }),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => (state.data && hasEnded(state.data.status) ? false : 1500),
    gcTime: 0,
  });
}
