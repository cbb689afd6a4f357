import type { StoredTestCase } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';

/** The runs that a flow keeps as test cases. */
export function useTestCases(slug: string): UseQueryResult<StoredTestCase[]> {
  return useApi('GET /api/flows/:slug/tests', { slug }, { select: ({ items }) => items });
}
