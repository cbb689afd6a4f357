import type { CustomerSummary } from '@bridle/api';
import { keepPreviousData, type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';
import { useVaultReaders } from '../settings/secrets/use-vault-readers.ts';

/** The stored customers whose id holds `search`, by id, a page at a time. */
export function useCustomers(search = ''): UseInfiniteQueryResult<CustomerSummary[]> {
  const q = search.trim() || undefined;
  return useInfiniteQuery({
    queryKey: ['GET /api/customers', { q }],
    queryFn: ({ pageParam: cursor, signal }) => api.call('GET /api/customers', { query: { q, cursor }, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
  });
}

/** The field names in use: those that API tools read, and those of the first customers. */
export function useCustomerFields(): string[] {
  const stored = useCustomers().data?.flatMap(({ fields }) => fields) ?? [];
  const needed = useVaultReaders('customerFields').data?.keys() ?? [];
  return [...new Set([...needed, ...stored])].sort();
}
