import type { StoredTestCase } from '@bridle/api';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The runs that a flow keeps as test cases. */
export function useTestCases(slug: string): UseQueryResult<StoredTestCase[]> {
  return useQuery({
    queryKey: ['GET /api/flows/:slug/tests', slug],
    queryFn: () => api.call('GET /api/flows/:slug/tests', { slug }),
    select: ({ items }) => items,
  });
}
