import type { Approval } from '@bridle/api';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

export interface WaitingApprovals {
  items: Approval[];
  /** How many wait, which may be more than one page holds. */
  total: number;
}

const PAGE_SIZE = 100;

/** The oldest of what waits for a person, in one run or in all. It refreshes by itself. */
export function useApprovals(runId?: string, refetchInterval: number | false = 2000): UseQueryResult<WaitingApprovals> {
  return useQuery({
    queryKey: runId ? ['GET /api/approvals', runId] : ['GET /api/approvals'],
    queryFn: ({ signal }) => api.call('GET /api/approvals', { query: { run: runId, limit: PAGE_SIZE }, signal }),
    refetchInterval,
  });
}
