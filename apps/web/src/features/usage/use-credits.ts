import type { Parsed } from '@bridle/api';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The account's balance, and what it has spent. */
export function useCredits(): UseQueryResult<Parsed<'GET /api/credits', 'response'>> {
  return useQuery({ queryKey: ['GET /api/credits'], queryFn: () => api.call('GET /api/credits') });
}
