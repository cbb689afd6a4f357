import { useApi } from '../../use-api.ts';

/** How many questions wait for a person. It refreshes by itself. */
export function useApprovalCount(): number {
  const { data } = useApi('GET /api/approvals', { query: { limit: 1 } }, { refetchInterval: 2000 });
  return data?.total ?? 0;
}
