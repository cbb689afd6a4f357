import { useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** How many questions wait for a person. It refreshes by itself. */
export function useApprovalCount(): number {
  const { data } = useQuery({
    queryKey: ['GET /api/approvals', { limit: 1 }],
    queryFn: ({ signal }) => api.call('GET /api/approvals', { query: { limit: 1 }, signal }),
    refetchInterval: 2000,
  });
  return data?.total ?? 0;
}
