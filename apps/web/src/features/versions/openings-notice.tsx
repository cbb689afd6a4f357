import { closings, type FlowFile, openings } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useVersionFile } from './use-version.ts';

interface OpeningsNoticeProps {
  slug: string;
  liveVersion: number | null;
  next: FlowFile;
}

function Changes({ changes }: { changes: string[] }): ReactNode {
  return changes.length > 0 && <Notice tone="waiting">It {new Intl.ListFormat('en').format(changes)}.</Notice>;
}

function AgainstLive({ slug, liveVersion, next }: OpeningsNoticeProps & { liveVersion: number }): ReactNode {
  return (
    <QueryBoundary query={useVersionFile(slug, liveVersion)}>
      {(live) => (
        <>
          <Changes changes={openings(live, next)} />
          <Changes changes={closings(live, next)} />
        </>
      )}
    </QueryBoundary>
  );
}

/** Says which ways into a flow a file would open and close, in place of the live version or as the first. */
export function OpeningsNotice({ slug, liveVersion, next }: OpeningsNoticeProps): ReactNode {
  if (liveVersion !== null) return <AgainstLive slug={slug} liveVersion={liveVersion} next={next} />;
  return (
    <>
      <Notice>
        It opens <code>POST /run/{slug}</code> to callers who have a key.
      </Notice>
      <Changes changes={openings(undefined, next)} />
    </>
  );
}
