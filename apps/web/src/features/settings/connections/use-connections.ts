import type { Parsed } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../../use-api.ts';

export type ListedConnection = Parsed<'GET /api/connections', 'response'>['items'][number];

/** The workspace's connections, without their credentials. */
export function useConnections(enabled = true): UseQueryResult<ListedConnection[]> {
  return useApi('GET /api/connections', {}, { enabled, select: ({ items }) => items });
}
