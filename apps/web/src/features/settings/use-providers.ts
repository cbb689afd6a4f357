import type { ProviderSummary } from '@bridle/api';
import { SCRIPTED_PROVIDER } from '@bridle/flow';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../use-api.ts';

/** The workspace's own model providers, and the shared ones. The scripted one is built in, and is not among them. */
export function useProviders(): UseQueryResult<ProviderSummary[]> {
  return useApi('GET /api/providers', {}, { select: ({ items }) => items });
}

/** The models that a provider offers. Asking also tests the connection. Idle without a name. */
export function useProviderModels(name: string | undefined): UseQueryResult<string[]> {
  return useApi(
    'GET /api/providers/:name/models',
    { name: name ?? '' },
    {
      select: ({ items }) => items,
      enabled: Boolean(name) && name !== SCRIPTED_PROVIDER,
      staleTime: 5 * 60_000,
      refetchOnWindowFocus: false,
    },
  );
}
