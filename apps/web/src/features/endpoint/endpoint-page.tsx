import type { FlowSummary } from '@bridle/api';
import { useParams } from '@tanstack/react-router';
import { Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EmptyState } from '../../ui/empty-state.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useFlow } from '../flow/use-flow.ts';
import type { NewKey } from '../settings/keys/use-create-key.ts';
import { useVersionFile } from '../versions/use-version.ts';
import { LiveEndpoint } from './live-endpoint.tsx';

function Published({ summary, version }: { summary: FlowSummary; version: number }): ReactNode {
  // Held above the query, so that a key which is shown only once survives the publishing of another version.
  const [newKey, setNewKey] = useState<NewKey>();
  return (
    <QueryBoundary query={useVersionFile(summary.slug, version)}>
      {(live) => <LiveEndpoint summary={summary} live={live} newKey={newKey} onNewKey={setNewKey} />}
    </QueryBoundary>
  );
}

/** How to call a flow. */
export function EndpointPage(): ReactNode {
  const { slug } = useParams({ from: '/shell/flows/$slug' });
  return (
    <QueryBoundary query={useFlow(slug)}>
      {(summary) =>
        summary.liveVersion === null ? (
          <EmptyState icon={Unplug} title="Not published yet">
            Publish this flow, and it answers at <code className="font-mono text-sm">{summary.url}</code> to callers who
            have a key.
          </EmptyState>
        ) : (
          <Published key={slug} summary={summary} version={summary.liveVersion} />
        )
      }
    </QueryBoundary>
  );
}
