import { useParams } from '@tanstack/react-router';
import { GitCommitVertical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EmptyState } from '../../ui/empty-state.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useApi } from '../../use-api.ts';
import { VersionDetail } from './version-detail.tsx';
import { VersionList } from './version-list.tsx';

/** A flow's published versions. */
export function VersionsPage(): ReactNode {
  const { slug } = useParams({ from: '/shell/flows/$slug' });
  const [wanted, setWanted] = useState<number>();
  const versions = useApi('GET /api/flows/:slug/versions', { slug });
  return (
    <QueryBoundary query={versions}>
      {({ items }) => {
        const live = items.find((item) => item.live);
        if (!live) {
          return (
            <EmptyState icon={GitCommitVertical} title="No versions yet">
              Publishing freezes the draft as a version. Each one is kept here, and you can roll back to any of them.
            </EmptyState>
          );
        }
        const chosen = wanted ?? live.version;
        return (
          <div className="flex flex-1 max-md:flex-col md:min-h-0">
            <VersionList versions={items} chosen={chosen} onChoose={setWanted} />
            <VersionDetail key={chosen} edition={chosen} versions={items} liveVersion={live.version} />
          </div>
        );
      }}
    </QueryBoundary>
  );
}
