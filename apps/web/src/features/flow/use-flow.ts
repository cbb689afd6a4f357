import type { FlowDetail } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The cache key of one flow. */
export function flowKey(slug: string): string[] {
  return ['GET /api/flows/:slug', slug];
}

/** Whether a request failed because its flow has been deleted. */
export function isFlowGone(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}

/** A flow as the server last had it. Each save of the draft refreshes it. */
export function useFlow(slug: string): UseQueryResult<FlowDetail> {
  return useQuery({
    queryKey: flowKey(slug),
    queryFn: ({ signal }) => api.call('GET /api/flows/:slug', { slug, signal }),
  });
}
