import { useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';
import { isStored } from './is-stored.ts';

/** The id, if runs were made for it though no such customer is stored. */
export function useUnstoredId(id: string): string | undefined {
  const { data } = useQuery({
    queryKey: ['GET /api/customers', 'unstored', id],
    enabled: id !== '',
    async queryFn({ signal }) {
      const runs = await api.call('GET /api/runs', { query: { customer: id, limit: 1 }, signal });
      return runs.items.length > 0 && !(await isStored(id));
    },
  });
  return data ? id : undefined;
}
