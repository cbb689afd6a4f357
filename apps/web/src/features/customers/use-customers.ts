import type { CustomerSummary } from '@bridle/api';
import { keepPreviousData, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useApiPages } from '../../use-api.ts';
import { useVaultReaders } from '../settings/secrets/use-vault-readers.ts';

/** The stored customers whose id holds `search`, by id, a page at a time. */
export function useCustomers(search = ''): UseInfiniteQueryResult<CustomerSummary[]> {
  return useApiPages('GET /api/customers', { q: search.trim() || undefined }, { placeholderData: keepPreviousData });
}

/** The field names in use: those that API tools read, and those of the first customers. */
export function useCustomerFields(): string[] {
  const stored = useCustomers().data?.flatMap(({ fields }) => fields) ?? [];
  const needed = useVaultReaders('customerFields').data?.keys() ?? [];
  return [...new Set([...needed, ...stored])].sort();
}
