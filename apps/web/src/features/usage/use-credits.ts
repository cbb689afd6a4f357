import type { Parsed } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';

/** The account's balance, and what it has spent. */
export function useCredits(): UseQueryResult<Parsed<'GET /api/credits', 'response'>> {
  return useApi('GET /api/credits');
}
