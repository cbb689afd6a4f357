import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';

function namesOf({ items }: { items: { name: string }[] }): string[] {
  return items.map(({ name }) => name);
}

/** The names of the customers' fields that prompts and templates may read. */
export function useVisibleFields(): UseQueryResult<string[]> {
  return useApi('GET /api/visible-fields', {}, { select: namesOf });
}
