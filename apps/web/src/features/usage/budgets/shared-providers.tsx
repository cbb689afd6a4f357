import type { ReactNode } from 'react';
import { refreshing } from '../../../query-client.ts';
import { Card } from '../../../ui/card.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { ProviderTable } from '../caps/provider-table.tsx';

/** The workspace's tokens on providers that others share, if there are any. */
export function SharedProviders(): ReactNode {
  const usage = useApi('GET /api/usage/shared-providers', undefined, refreshing);
  if (usage.isPending || usage.data?.items.length === 0) return null;
  return (
    <Card title="Shared providers" hint="An admin of the server sets and lifts these caps.">
      <QueryBoundary query={usage}>{({ items }) => <ProviderTable providers={items} />}</QueryBoundary>
    </Card>
  );
}
