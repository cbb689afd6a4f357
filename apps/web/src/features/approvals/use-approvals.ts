import type { Approval } from '@bridle/flow/api';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

export interface WaitingApprovals {
  items: Approval[];
  /** Set when more wait than one page holds. */
  next: string | null;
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
