import type { StoredTestCase, TestResult } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';
import { useDraft } from '../flow/draft/draft-context.tsx';

/** What the test cases gave, and what they were run on. */
export interface TestRound {
  flow: FlowFile;
  cases: StoredTestCase[];
  results: TestResult[];
}

/** The last round of a flow's test cases; `refetch` runs another. As a query, it outlasts a visit to a replay. */
export function useTestResults(cases: StoredTestCase[]): UseQueryResult<TestRound> {
  const draft = useDraft();
  const { slug } = draft;
  return useQuery({
    queryKey: ['POST /api/flows/:slug/test-results', slug],
    enabled: false,
    structuralSharing: false,
    async queryFn() {
      const { flow } = draft;
      const { items } = await draft.act((body) => api.call('POST /api/flows/:slug/test-results', { slug, body }));
      return { flow, cases, results: items };
    },
  });
}
