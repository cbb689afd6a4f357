import type { SecretSummary } from '@bridle/api';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The account's secrets, without their values. */
export function useSecrets(): UseQueryResult<SecretSummary[]> {
  return useQuery({
    queryKey: ['GET /api/secrets'],
    queryFn: () => api.call('GET /api/secrets'),
    select: ({ items }) => items,
  });
}
