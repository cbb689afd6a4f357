import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

function namesOf({ items }: { items: { name: string }[] }): string[] {
  return items.map(({ name }) => name);
}

/** The names of the customers' fields that prompts and templates may read. */
export function useVisibleFields(): UseQueryResult<string[]> {
  return useQuery({
    queryKey: ['GET /api/visible-fields'],
    queryFn: () => api.call('GET /api/visible-fields'),
    select: namesOf,
  });
}
