import type { SecretSummary } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';

/** The workspace's secrets, without their values. */
export function useSecrets(): UseQueryResult<SecretSummary[]> {
  return useApi('GET /api/secrets', {}, { select: ({ items }) => items });
}
