import type { Table, TableRow } from '@bridle/api';
import { keepPreviousData, type UseInfiniteQueryResult, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { api } from '../../api.ts';
import { refreshing } from '../../query-client.ts';
import { refresh } from '../../shell/refresh.ts';
import { useApi, useApiPages } from '../../use-api.ts';

const PAGE_ROWS = 100;

export function useTables(): UseQueryResult<Table[]> {
  return useApi('GET /api/tables', {}, { select: ({ items }) => items, ...refreshing });
}

/** A table's rows, a page at a time. They are read again when the table has changed. */
export function useRows({ name, updatedAt }: Table, q: string, where: string): UseInfiniteQueryResult<TableRow[]> {
  const query = { q: q || undefined, where, limit: PAGE_ROWS };
  const rows = useApiPages('GET /api/tables/:name/rows', query, {
    queryKey: ['GET /api/tables/:name/rows', name, query],
    async queryFn({ pageParam, signal }) {
      const cursor = pageParam as string | undefined;
      const { items, next } = await api.call('GET /api/tables/:name/rows', {
        name,
        query: { ...query, cursor },
        signal,
      });
      return { items, next: next ?? undefined };
    },
    placeholderData: keepPreviousData,
  });
  const seen = useRef(updatedAt);
  useEffect(() => {
    if (seen.current !== updatedAt) void refresh('GET /api/tables/:name/rows');
    seen.current = updatedAt;
  }, [updatedAt]);
  return rows;
}

export function refreshTables(): Promise<void> {
  return refresh('GET /api/tables', 'GET /api/tables/:name', 'GET /api/tables/:name/rows');
}
