import type { Parsed } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';
import { useRefusal } from '../workspaces/use-workspace.ts';

export type WaitingApprovals = Parsed<'GET /api/approvals', 'response'>;

const PAGE_SIZE = 100;

/** The oldest of what waits for a person, in one run or in all. It refreshes by itself. */
export function useApprovals(runId?: string, refetchInterval: number | false = 2000): UseQueryResult<WaitingApprovals> {
  const enabled = !useRefusal('approve');
  return useApi('GET /api/approvals', { query: { run: runId, limit: PAGE_SIZE } }, { refetchInterval, enabled });
}
