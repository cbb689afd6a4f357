import { calledFlows } from '@bridle/flow';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../../api.ts';
import type { RanFlows } from '../levels/ran-flows.ts';

/** The flow that a run ran and those that it calls, as they were then. */
export function useRanFlows(id: string): UseQueryResult<RanFlows> {
  return useQuery({
    queryKey: ['GET /api/runs/:id/dependencies', id, 'with its flow'],
    async queryFn(): Promise<RanFlows> {
      const flow = await api.call('GET /api/runs/:id/flow', { id });
      if (calledFlows(flow).length === 0) return { flow, called: {} };
      return { flow, called: (await api.call('GET /api/runs/:id/dependencies', { id })).flows };
    },
    staleTime: Number.POSITIVE_INFINITY,
  });
}
